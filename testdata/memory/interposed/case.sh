# shellcheck shell=bash
# Memory that libSystem hands out comes from an interposed malloc, and goes back through its free.
dylib libcounting.dylib counting.c
program main main.c libcounting.dylib -fno-builtin
run ./main
