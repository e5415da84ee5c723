# shellcheck shell=bash disable=SC2154
# arches: x86_64
MYDYLD_TOOLCHAIN=$toolchain MYDYLD_BUILD=$build expect_status 0 "$root/tools/demo"
expect_match stdout '^dyld\[[0-9]+\]: \./lib/libwords\.dylib$' \
    'running initializer .* in \./lib/libgreeter\.dylib$' '^Hello from Darwin on x86_64$' \
    '^Hello from Darwin on arm64$' '\+\[Animal load\]$' 'Puppy says woof$'
(($(wc -l <stdout) <= 40)) || fail "it no longer fits on a screen"
