# shellcheck shell=bash disable=SC2154
# The stack that the loader needs does not grow with the graph.
source "$root/testdata/limits/steps.sh"
forge
ln -s client symlink
ln -s /usr/lib/libc++.1.dylib system
program main main.c
run ./main
run DYLD_IMAGE_SUFFIX=_debug DYLD_PRINT_SEARCHING=1 DYLD_PRINT_TO_FILE=/dev/null ./main
# qemu runs on this stack too.
if ((${#mydyld[@]} == 1)); then ulimit -s 128; fi
run ./long_chain
survives_tools long_chain
