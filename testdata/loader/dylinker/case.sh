# shellcheck shell=bash disable=SC2154
# linkers: ld64
# What LC_LOAD_DYLINKER may name.
use() { "$build/mydyld-set-dylinker" "$1" main; }
program main main.c -Wl,-headerpad,0x1000

for ourselves in /usr/lib/dyld "${mydyld[-1]}"; do
    use "$ourselves"
    expect_output "./main one two" run ./main one two
done

mkdir other
cp "${mydyld[-1]}" other/loader
ln -s other/loader link
for other in "$work/other/loader" link; do
    use "$other"
    expect_output "./main --help two" run ./main --help two
    expect_output "-name two" run --argv0 -name ./main two
done
expect_output "./main" "${mydyld[@]::${#mydyld[@]}-1}" other/loader ./main

# A copy of mydyld has no shared cache beside it, so libz shows which of the two took the launch.
program probe main.c -Wl,-headerpad,0x1000 -Wl,-needed_library,"$toolchain/libraries/$arch/usr/lib/libz.1.dylib"
expect_output "./probe" run DYLD_SHARED_REGION=avoid ./probe
"$build/mydyld-set-dylinker" "$work/other/loader" probe
expect_abort 'Library not loaded: /usr/lib/libz' run DYLD_SHARED_REGION=avoid ./probe
expect_output "./probe" run DYLD_SHARED_REGION=avoid --ignore-dylinker ./probe

bare=(dylinker.c -nostdlib -fno-stack-protector -ffreestanding '-Wl,-e,start')
darwin_cc "$arch" ld64 -std=gnu23 -c -O1 -fno-stack-protector -ffreestanding "$here/dylinker.c"
"$cctools-ld" -arch "$arch" -platform_version macos 13.0 13.0 -w -dylinker -e start -o dyld dylinker.o \
    -dylinker_install_name "$work/dyld"
expect_commands dyld DYLINKER LC_UNIXTHREAD
use "$work/dyld"
expect_status 43 env -i "PATH=$PATH" NAME=value "${mydyld[@]}" ./main one two
[[ $(head -4 stdout | xargs) == "header of a program argv ./main argv one argv two" ]] || fail "$(cat stdout)"
expect_match stdout '^envp NAME=value$' '^apple stack_guard=0x' \
    "^apple dyld_file=0x[0-9a-f]+,$(printf '%#x' "$(stat -c %i dyld)")$"
[[ $(grep -m1 ^apple stdout) == "apple executable_path=./main" ]] || fail "$(cat stdout)"

# refused PATH REGEX
refused() {
    use "$1"
    expect_status 126 run ./main
    expect_match stderr "^mydyld: ./main: its dynamic linker, $1, cannot be used: $2"
}
refused /no/such/dyld 'No such file'
refused other 'not a regular file'
refused /bin/true 'it is neither mydyld nor a Mach-O dynamic linker'
touch empty
refused empty 'it is neither'
refused "$build/mydyld-set-dylinker" 'it is neither'
refused probe 'it is not an MH_DYLINKER'
head -c 100 dyld >short
refused short 'truncated'
chmod -x other/loader
refused other/loader 'Permission denied'

if [[ $arch == x86_64 ]]; then
    program static "${bare[@]}" -DSTATIC -static
    expect_commands static LC_UNIXTHREAD
    expect_no_match commands LC_LOAD_DYLINKER
    expect_status 42 env -i "${mydyld[@]}" ./static one
    expect_match stdout '^argv ./static$' '^argv one$' '^apple executable_path=./static$'
    use "$build/mydyld-arm64"
    [[ ! -x $build/mydyld-arm64 ]] || refused "$build/mydyld-arm64" 'it is a mydyld for another processor'
fi
