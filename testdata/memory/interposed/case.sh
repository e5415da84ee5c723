# shellcheck shell=bash
# Memory that libSystem hands out comes from an interposed malloc, and goes back through its free.
dylib libcounting.dylib counting.c
program main main.c libcounting.dylib -fno-builtin
expect_status 0 run ./main
# Saying that there is no memory takes none.
expect_output 'prefix: Cannot allocate memory
main: 8 bytes: Cannot allocate memory' cat stderr
