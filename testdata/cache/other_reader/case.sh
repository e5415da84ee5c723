# shellcheck shell=bash disable=SC2154
# Rust's `object` crate, which knows only Apple's caches, lists our images and their exports.
crates=/usr/share/cargo/registry
if ! command -v rustc >/dev/null || ! compgen -G "$crates/object-*" >/dev/null; then
    skip "tools/test installs rustc, librust-object-dev and librust-memchr-dev"
fi
crate() { rustc --edition 2018 --crate-type rlib --cap-lints allow --crate-name "$1" "$crates/$1"-[0-9]*/src/lib.rs "${@:2}"; }
crate memchr
crate object --extern memchr=libmemchr.rlib --cfg='feature="'{read_core,macho,unaligned}'"'
rustc --edition 2018 -L . --extern object=libobject.rlib "$here/list.rs"

library lib
driver main ./lib
"$build/mydyld-cache" build -o . main >/dev/null
./list "dyld_shared_cache_$arch" >listing
expect_match listing "^$work/lib _which in-text$" "^/usr/lib/libz.1.dylib _deflate in-text$" \
    "^/usr/lib/libc\+\+abi.dylib ___cxa_throw in-text$"
