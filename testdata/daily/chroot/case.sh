# shellcheck shell=bash disable=SC2154
# The loader needs no other file: no library, no cache, no /proc and no /dev.
# arches: x86_64
((${#mydyld[@]} == 1)) || skip "qemu is not in the empty root"
unshare -Ur true || skip "chroot needs user namespaces"
source "$here/../runners.sh"
use_go
use_rust
mkdir empty
cp "$build/mydyld" empty
in_empty_root() { unshare -Ur --root=empty /mydyld "$@"; }

library empty/libone.dylib -install_name @executable_path/libone.dylib
program empty/c "$here/../common/outcomes.c" empty/libone.dylib
expect_output passes in_empty_root /c
expect_status 139 in_empty_root c crashes
expect_match stderr ' main \+ [0-9]+$'

rustc --test --edition 2021 --target x86_64-apple-darwin -C linker=lld-22 -o empty/rust \
    "$here/../cargo/src/lib.rs"
expect_status 0 in_empty_root /rust passes
expect_match stdout 'ok\. 3 passed'

go test -C "$here/../go" -vet=off -c -o "$PWD/empty/go"
expect_output PASS in_empty_root /go -test.run Passes

# With its cache beside it, it finds that too.
cp -r "$build/lib" empty
program empty/cxx "$here/../common/uses_cache.cpp" -lc++
expect_status 0 in_empty_root /cxx
