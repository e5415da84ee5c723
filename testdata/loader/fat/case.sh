# shellcheck shell=bash disable=SC2154
# linkers: lld
other=$([[ $arch == arm64 ]] && echo x86_64 || echo arm64)
for a in "$arch" "$other"; do
    arch=$a library "lib.$a" -install_name "$work/lib.dylib" "-DTEXT=$a"
    arch=$a driver "main.$a" -DCALLS=which "lib.$a"
done
for bits in 32 64; do
    edit lib.dylib fat $bits "lib.$other" "lib.$arch"
    edit main fat $bits "main.$other" "main.$arch"
    expect_output "$arch" run ./main
done
edit twice fat 32 "main.$arch" "main.$arch"
expect_status 126 run ./twice
expect_match stderr "duplicate $arch slices"
head -c 20000 main >short
expect_status 126 run ./short
expect_match stderr "truncated fat file"

if [[ $arch == x86_64 ]]; then
    expect_output arm64 "${mydyld[@]}" --arch arm64 ./main
    expect_output arm64 run ./main.arm64
    expect_status 126 "${mydyld[@]}" --arch arm64 ./main.x86_64

    # The processor decides, so a plain x86_64 program gets an x86_64h library.
    library lib.haswell -install_name "$work/lib.dylib" -DTEXT=x86_64h
    edit lib.haswell poke 8 8
    edit lib.dylib fat 32 lib.x86_64 lib.haswell
    expect_output "$(grep -qw avx2 /proc/cpuinfo && echo x86_64h || echo x86_64)" run ./main
    expect_output x86_64 "${mydyld[@]}" --arch x86_64 ./main
else
    expect_status 126 run ./main.x86_64
    expect_match stderr "incompatible architecture \(have 'x86_64', need 'arm64'\)"
fi

edit lib.dylib fat 32 "lib.$other"
expect_abort "fat file, but missing compatible architecture \(have '$other', need '$arch'\)" run ./main
