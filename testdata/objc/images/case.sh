# shellcheck shell=bash disable=SC2154
# The order of +load across images, sliding ivars, missing weak classes, and unloading a bundle.
# linkers: lld ld64
flags=(-lobjc -Wno-objc-protocol-method-implementation)
dylib libbase.dylib library.m -DWITH_ABSENT "${flags[@]}"
program main main.m libbase.dylib "${flags[@]}"
bundle plugin plugin.m libbase.dylib "${flags[@]}"
dylib libbase.dylib library.m -DGROWN "${flags[@]}"
if [[ $linker == ld64 ]]; then
    expect_commands plugin __objc_methlist
fi

launch="Base Library:main library() Middle plugin() Leaf Plugin Main main()"
expect_output "$launch Plugin plugin() Plugin plugin()" run ./main

expect_status 0 run OBJC_PRINT_LOAD_METHODS=YES OBJC_PRINT_INITIALIZE_METHODS=YES \
    OBJC_PRINT_IMAGES=YES ./main
expect_match stderr "^objc\[[0-9]+\]: LOAD: class 'Leaf' scheduled for \+load$" \
    'LOAD: \+\[Base\(Main\) load\]$' 'INITIALIZE: thread 0x[0-9a-f]+: calling \+\[Leaf initialize\]$' \
    'IMAGES: loading image for .*/libbase.dylib' 'IMAGES: unloading image for .*plugin \(bundle\)$'

dylib libtwin.dylib library.m "${flags[@]}"
expect_status 0 run DYLD_INSERT_LIBRARIES=./libtwin.dylib ./main
expect_match stderr 'Class Base is implemented in both .*lib.*\.dylib \(0x[0-9a-f]+\) and '
