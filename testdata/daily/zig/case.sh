# shellcheck shell=bash disable=SC2154
# zig has a Mach-O linker of its own.
source "$here/../runners.sh"
export ZIG_GLOBAL_CACHE_DIR=$toolchain/zig-cache ZIG_LOCAL_CACHE_DIR=$work/zig-cache
"$toolchain/zig/bin/zig" cc -target "${arch/arm64/aarch64}-macos" -O1 -UNDEBUG -o outcomes \
    "$here/../common/outcomes.c"

expect_output passes mydyld ./outcomes
expect_status 3 mydyld ./outcomes fails
expect_status 134 mydyld ./outcomes asserts
expect_status 139 mydyld ./outcomes crashes
expect_status 143 timeout --preserve-status 0.5 mydyld ./outcomes hangs
expect_status 130 interrupted mydyld ./outcomes hangs
