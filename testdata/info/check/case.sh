# shellcheck shell=bash disable=SC2154
source "$here/../common/steps.sh"
export SDKROOT=$sdk

# finds STATUS FINDINGS ARGUMENTS...: exactly these, as words like error:unsigned, each with a fix.
finds() {
    expect_status "$1" info --check "${@:3}"
    local found
    found=$(awk '$3 == "in" { finding = $1 ":" $2 } $1 == "fix:" { print finding }' stdout | xargs)
    [[ $found == "$2" ]] || fail "${*:3}: wanted '$2': $(cat stdout)"
}

# Setting the dynamic linker there and back makes an edited file's signature right again.
sign_again() { for path in /d /usr/lib/dyld; do "$build/mydyld-set-dylinker" $path "$1"; done; }

# stub FILE INSTALL-NAME SYMBOLS
stub() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '--- !tapi-tbd' 'tbd-version: 4' 'targets: [ x86_64-macos, arm64-macos ]' \
        "install-name: '$2'" exports: "  - targets: [ $arch-macos ]" "    symbols: [ $3 ]" ... >"$1"
}

chained=-Wl,-fixup_chains
library lib/liba.dylib -DNAME=a -install_name @rpath/liba.dylib
driver main $chained -DCALLS=a lib/liba.dylib -Wl,-rpath,@executable_path/lib
driver lazy -Wl,-no_fixup_chains -DCALLS=a lib/liba.dylib -Wl,-rpath,@executable_path/lib
finds 0 '' --strict --require-imports main
expect_match stdout 'macos launches: +yes'

# Libraries and symbols
library lib/liba.dylib -DNAME=other -install_name @rpath/liba.dylib
finds 3 error:missing-symbol main
expect_match stdout 'symbol not found: _a, expected in @rpath/liba.dylib' 'macos launches: +no'
finds 0 warning:missing-symbol lazy
finds 3 warning:missing-symbol --strict lazy
rm lib/liba.dylib
finds 3 error:missing-library main
expect_match stdout "tried: '$work/lib/liba.dylib' \(no such file\)"
library lib/liba.dylib -DNAME=a -install_name @rpath/liba.dylib -mmacos-version-min=14
finds 0 warning:library-needs-newer-macos main
library lib/liba.dylib -DNAME=a -install_name @rpath/liba.dylib
driver flat $chained -DCALLS=nowhere -Wl,-undefined,dynamic_lookup
finds 3 error:missing-symbol flat
bundle plugin "$root/testdata/loader/common/library.c" $chained -DCALLS=host -Wl,-undefined,dynamic_lookup
finds 0 '' plugin

# Paths
library libabsolute.dylib -DNAME=a
driver absolute -DCALLS=a libabsolute.dylib
finds 3 error:build-path absolute
driver by_run_path -DCALLS=a lib/liba.dylib "-Wl,-rpath,$work/lib"
finds 3 error:build-path by_run_path
driver by_both -DCALLS=a lib/liba.dylib "-Wl,-rpath,$work/lib" -Wl,-rpath,@loader_path/lib
finds 0 '' by_both
driver relative -DCALLS=a lib/liba.dylib -Wl,-rpath,lib
finds 0 warning:build-path relative
DYLD_LIBRARY_PATH=lib finds 0 warning:environment main

# The kernel's rules, and dyld's
cp main edited
chmod -x edited
finds 3 error:not-executable edited
chmod +x edited
"$build/mydyld-set-dylinker" /custom edited
finds 3 error:dylinker edited
edit edited fat 64 main
finds 3 error:fat64 edited
edit edited fat 32 main
finds 0 '' edited
driver edited "-Wl,-pagezero_size,$([[ $arch == arm64 ]] && echo 0x4000 || echo 0)"
finds 3 error:page-zero edited
driver edited -Wl,-platform_version,macos,13.0,26.0 -Wl,-rpath,@loader_path/x -Wl,-headerpad,0x100
edit edited duplicate @loader_path/x
sign_again edited
finds 3 error:dyld-rule edited
expect_match stdout 'duplicate LC_RPATH'
head -c 2000 main >edited
finds 3 error:unloadable edited

# Signatures
driver edited -Wl,-no_adhoc_codesign
if [[ $arch == arm64 ]]; then finds 3 error:unsigned edited; else finds 0 '' edited; fi
driver edited -Wl,-adhoc_codesign
edit edited field 0x1b 8 0x12345678
if [[ $arch == arm64 ]]; then
    finds 3 error:invalid-signature edited
    cp lib/liba.dylib saved
    edit lib/liba.dylib field 0x1b 8 0x12345678
    finds 3 error:invalid-signature main
    expect_match stdout "in $work/lib/liba.dylib"
    mv saved lib/liba.dylib
else
    finds 0 warning:invalid-signature edited
fi
driver edited -Wl,-adhoc_codesign -DCALLS=a lib/liba.dylib -Wl,-rpath,@executable_path/lib
edit edited sign 0x10002
finds 3 'error:invalid-signature error:library-validation' edited

# libSystem, by the SDK
stub libfake.tbd /usr/lib/libSystem.B.dylib _linux_only
library libuser.dylib $chained -DCALLS=linux_only -nostdlib libfake.tbd -install_name @rpath/libuser.dylib
finds 3 error:missing-symbol libuser.dylib
stub newer/usr/lib/libSystem.tbd /usr/lib/libSystem.B.dylib "_puts, '_linux_only'"
finds 0 '' --sdk newer libuser.dylib
expect_json "s['check']['mydyld_lacks'] == [{'library': '/usr/lib/libSystem.B.dylib', 'symbols': ['_linux_only']}]" \
    --check --sdk newer libuser.dylib
finds 4 '' --sdk newer --require-imports libuser.dylib
sed -i '1s/^/\xef\xbb\xbf/; s/ \]$/\r\n ]/; s/$/\r/' newer/usr/lib/libSystem.tbd
SDKROOT=newer finds 0 '' libuser.dylib
sed -i "s/\[ $arch-macos\r/[ i386-macos\r/; \$i\  - targets: [ $arch-macos ]\n    symbols: [ _puts ]" newer/usr/lib/libSystem.tbd
finds 3 error:missing-symbol --sdk newer libuser.dylib
expect_status 1 info --check --sdk nowhere main
echo '{"tapi_tbd_version": 5}' >newer/usr/lib/libSystem.tbd
expect_status 1 info --check --sdk newer main

# Other system libraries
stub libkit.tbd /System/Library/Frameworks/AppKit.framework/Versions/C/AppKit _NSBeep
driver kit $chained -DCALLS=NSBeep libkit.tbd
finds 0 '' kit
expect_match stdout 'AppKit$' '^ +_NSBeep$' 'lacking imports: 1'
expect_status 3 info --check --require-imports kit absolute
driver flat_kit $chained -DCALLS=NSBeep libkit.tbd -Wl,-flat_namespace
finds 0 '' flat_kit
expect_match stdout '^ +flat namespace$'
mkdir -p whole/usr/lib
cp "$sdk/usr/lib/libSystem.tbd" whole/usr/lib/libSystem.B.tbd
touch whole/SDKSettings.plist
finds 0 warning:library-not-in-sdk --sdk whole kit
stub whole/usr/lib/libnovel.tbd /usr/lib/libnovel.dylib _novel
driver novel $chained -DCALLS=novel whole/usr/lib/libnovel.tbd
finds 3 error:missing-library novel
finds 4 mydyld:library-not-in-mydyld --sdk whole novel
driver flat_system $chained -DCALLS=linux_only -Wl,-undefined,dynamic_lookup
stub whole/usr/lib/system/libpart.tbd /usr/lib/system/libpart.dylib _linux_only
finds 4 mydyld:symbol-not-in-mydyld --sdk whole flat_system
mv whole 'whole [beta]'
finds 4 mydyld:symbol-not-in-mydyld --sdk 'whole [beta]' flat_system

# An SDK omits some symbols that macOS keeps for old programs.
edit libuser.dylib field 0x32 16 0xa0600
[[ $arch == arm64 ]] || finds 0 warning:missing-symbol libuser.dylib
