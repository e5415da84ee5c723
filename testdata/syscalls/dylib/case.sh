# shellcheck shell=bash
# Raw calls and direct reads of the thread slots, in a library that is loaded late.
program main main.c
dylib library.dylib library.c
run ./main

# The same in more code than a launch reads on x86_64.
printf '.text\n.space 1 << 20\n' >padding.s
dylib library.dylib padding.s library.c
run ./main
