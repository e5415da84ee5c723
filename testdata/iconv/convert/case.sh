# shellcheck shell=bash
program main main.c libiconv.tbd
run ./main
