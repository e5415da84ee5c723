# shellcheck shell=bash disable=SC2154
tool() { "$build/mydyld-cache" "$@"; }
library "dir é/lib"
driver main -DCALLS=which "dir é/lib" -lz
file=out/dyld_shared_cache_$arch

expect_status 0 tool build -o out main
expect_match stdout "^$file: 6 images"
expect_status 0 tool list out
expect_match stdout " $work/dir é/lib$" " /usr/lib/libc\+\+\.1\.dylib$"
expect_status 0 tool verify "$file"

# Programs for both processors get a cache each, with the system libraries of its own processor.
for each in x86_64 arm64; do arch=$each driver "for_$each" -lz; done
expect_status 0 tool build -o both for_x86_64 for_arm64
expect_status 0 tool verify both

# The shipped cache slides; a user's keeps the base that it was given, which differs for each build.
base() { run "$@" DYLD_PRINT_SEGMENTS=1 ./main 2>&1 | grep -A1 'for /usr/lib/libz' | sed -n '2s/.*) //p'; }
[[ $(base) != "$(base)" ]] || fail "the system cache did not slide"
first=$(base DYLD_SHARED_CACHE_DIR=out)
[[ $first == "$(base DYLD_SHARED_CACHE_DIR=out)" ]] || fail "the user's cache moved"
tool build -o out main >/dev/null
[[ $first != "$(base DYLD_SHARED_CACHE_DIR=out)" ]] || fail "the base is not random"

# A failed build leaves the old cache as it was, and nothing else.
cp "$file" before
driver needy -DCALLS=which "dir é/lib" && mv "dir é" moved
expect_status 1 tool build -o out needy
expect_match stderr "^mydyld-cache: needy: Library not loaded: $work/dir é/lib"
mv moved "dir é"
(ulimit -f 100 && expect_status 1 tool build -o out main)
expect_match stderr "$file: File too large"
cmp before "$file"
expect_output "dyld_shared_cache_$arch" ls out

# Launches and builds at once.
for _ in 1 2 3; do tool build -o out main >/dev/null & done
for _ in 1 2 3 4 5; do expect_output which run DYLD_SHARED_CACHE_DIR=out ./main; done
wait

edit "$file" poke 70000 0x12345678
expect_status 1 tool verify out
expect_match stderr damaged
expect_status 1 tool clear main
tool clear out
expect_status 1 tool list out
expect_status 2 tool
