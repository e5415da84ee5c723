# shellcheck shell=bash disable=SC2154
# linkers: lld ld64
# Whatever changes after a cache is built, the program does what it would do without it.
cache=.cache/mydyld/dyld_shared_cache_$arch
rebuild() { "$build/mydyld-cache" build "$@" >/dev/null; }
# launches OUTPUT SEARCH-TRACE-REGEX COMMAND...
launches() {
    expect_status 0 run DYLD_PRINT_SEARCHING=1 DYLD_PRINT_LOADERS=1 "${@:3}"
    [[ $(xargs <stdout) == "$1" ]] || fail "${*:3}: wanted '$1', got $(cat stdout)"
    expect_match stderr "$2"
}
library lib/base -install_name @rpath/base -DTEXT=old
library lib/user -install_name @rpath/user -DNAME=user -DCALLS=which lib/base
driver main -DCALLS=user lib/user -Wl,-rpath,@loader_path/early -Wl,-rpath,@loader_path/lib
launches old "not from cache: there is no cache" ./main
rebuild main
launches old "using the cache's bindings for $work/lib/user" ./main
expect_match stderr "found: dylib-from-cache: \"$work/lib/base\""
launches old "not from cache: DYLD_SHARED_REGION is avoid" DYLD_SHARED_REGION=avoid ./main
launches old "dylib-from-cache" DYLD_SHARED_REGION=private ./main

library other/base -install_name @rpath/base -DTEXT=new
launches new "redoing the cache's bindings for $work/lib/user" DYLD_LIBRARY_PATH=other ./main
cp -r other early
launches new "the cache does not hold this file" ./main
rm -r early

# The same inode, size and modification time.
touch -r lib/base stamp && cat other/base >lib/base && touch -r stamp lib/base
launches new "the file has changed since the cache was built" ./main
expect_status 1 "$build/mydyld-cache" verify
expect_match stderr "$work/lib/base: stale"
rebuild main

# Two programs whose libraries share an install name, and one library whose dependent differs.
library two/base -install_name @rpath/base -DTEXT=two
driver second -DCALLS=user lib/user -Wl,-rpath,@loader_path/two -Wl,-rpath,@loader_path/lib
rebuild main second
launches new "dylib-from-cache: \"$work/lib/base\"" ./main
launches two "dylib-from-cache: \"$work/two/base\"" ./second

dylib wrapper "$root/testdata/loader/interposing/wrapper.c" '-DLABEL="wrapped"' lib/base
launches "wrapped(new)" dylib-from-cache DYLD_INSERT_LIBRARIES=wrapper ./main

for name in a b; do dylib $name "$root/testdata/loader/weak_definitions/user.c" -DNAME=$name; done
dylib strong "$root/testdata/loader/weak_definitions/user.c" -DNAME=strong -DSTRONG
driver ab -DCALLS=b ./a ./b
driver ba -DCALLS=a ./b ./a
rebuild ab
launches a "using the cache's bindings for $work/b" ./ab
launches b "redoing the cache's bindings for $work/a" ./ba
launches strong dylib-from-cache DYLD_INSERT_LIBRARIES=strong ./ab

# A cache that cannot be trusted is ignored.
rebuild -o elsewhere main
launches new dylib-from-cache DYLD_SHARED_CACHE_DIR=elsewhere ./main
good=elsewhere/dyld_shared_cache_$arch
head -c 100000 "$good" >"$cache"
launches new "not from cache: it is truncated" ./main
echo junk >"$cache"
launches new "not from cache: it is not a shared cache" ./main
sed 's/mydyld [0-9]\(\.[0-9.]* format\)/mydyld X\1/' "$good" >"$cache"
launches new "not from cache: it was not written by this release" ./main
cp "$good" "$cache" && chmod o+w "$cache"
launches new "not from cache: another user could have written it" ./main
if ((EUID == 0)); then
    chmod o-w "$cache" && chown 12345 "$cache"
    launches new "not from cache: another user could have written it" ./main
fi

# With its base address unavailable, it slides.
rm "$cache" && cp "$good" "$cache"
edit "$cache" poke 0x1cc 0x7fff0000
launches new "redoing the cache's bindings for $work/lib/user" ./main
