# shellcheck shell=bash disable=SC2154
# A library that macOS ships may be absent or incomplete here, and fails only when it is used.
stub() { library "$1" -install_name "$2" "${@:3}"; }
stub kit /System/Library/Frameworks/AppKit.framework/Versions/C/AppKit
stub system /usr/lib/libc.dylib -DNAME=not_in_libsystem
dylib data data.c -install_name /usr/lib/libedit.3.dylib
for format in "${fixup_formats[@]}"; do
    program main main.c ./kit ./system ./data "$format"
    expect_output launched run ./main nothing
    expect_abort "Symbol not found: _which" run ./main framework
    expect_match stderr "AppKit.framework"
    expect_abort "Symbol not found: _not_in_libsystem" run ./main function
    expect_match stderr "libSystem.B.dylib"
    expect_abort "Symbol not found: _table" run ./main variable
done

stub invented /usr/lib/libinvented.dylib
driver other ./invented
expect_abort "'/usr/lib/libinvented.dylib' \(no such file, not in dyld cache\)" run ./other

ln -s /usr/lib/libz.1.dylib link
driver opener
expect_output "opener failed" run ./opener open:libm.dylib open:/usr/lib/system/libsystem_c.dylib \
    open:/usr/lib/libz.dylib open:./link images open:/usr/lib/libedit.3.dylib

# The lone executable runs what needs only built-in libraries, and says what the others need.
driver zipped -lz
cp "${mydyld[-1]}" alone
mydyld[-1]=./alone
rm -rf .cache
expect_output opener "${mydyld[@]}" ./opener images
expect_abort "Library not loaded: /usr/lib/libz.1.dylib" "${mydyld[@]}" ./zipped
expect_match stderr "tools/build"
