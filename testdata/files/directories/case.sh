# shellcheck shell=bash disable=SC2154
program wide main.c
run ./wide

if [[ $arch == x86_64 ]]; then
    program narrow main.c -D_DARWIN_NO_64_BIT_INODE
    run ./narrow
fi
