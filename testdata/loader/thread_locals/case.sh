# shellcheck shell=bash disable=SC2154
for format in "${fixup_formats[@]}"; do
    dylib lib lib.c "$format"
    dylib late lib.c "$format"
    program main main.c ./lib "$format"
    expect_output "second first third thread-ended main-thread atexit" run ./main
done
