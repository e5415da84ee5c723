# shellcheck shell=bash disable=SC2154
# Rules that dyld applies only to files built with a recent SDK.
library good-lib -install_name "$work/lib" -Wl,-headerpad,400 -Wl,-rpath,/a -DLOUD
driver good-main ./good-lib -Wl,-headerpad,400 -Wl,-rpath,/a

# rule FILE LAST-EXEMPT-SDK FIRST-BOUND-SDK MESSAGE EDIT...
rule() {
    cp good-lib lib && cp good-main main
    edit "$1" "${@:5}"
    edit "$1" field 0x32 16 "$2"
    expect_status 0 run ./main
    edit "$1" field 0x32 16 "$3"
    expect_status "$([[ $1 == main ]] && echo 126 || echo 134)" run ./main
    expect_match stderr "$4"
}
rule lib 0xb0300 0xc0000 "missing LC_UUID" remove 0x1b
rule main 0xf0500 0x1a0000 "missing LC_UUID" remove 0x1b
rule lib 0xf0300 0xf0400 "__DATA_CONST segment missing SG_READ_ONLY" field __DATA_CONST 68 0
rule lib 0xf0500 0x1a0000 "duplicate LC_RPATH '/a'" duplicate 0x8000001c
rule main 0xf0500 0x1a0000 "duplicate LC_RPATH '/a'" duplicate 0x8000001c
rule main 0xf0500 0x1a0000 "duplicate linked dylib '$work/lib'" duplicate "$work/lib"

cp good-lib lib && cp good-main main
edit lib field 0x32 8 7
expect_abort "incompatible platform \(have 'iOS-simulator', need 'macOS'\)" run ./main
edit main field 0x32 8 7
expect_status 126 run ./main
expect_match stderr "DYLD_ROOT_PATH not set for simulator program"
expect_output "which ~which" run DYLD_ROOT_PATH="$work/root" ./main

cp good-main main && rm lib
edit main field 0x32 12 0x630000
expect_abort "main \(built for macOS 99.0 which is newer than running OS\)" run ./main
