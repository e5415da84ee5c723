# shellcheck shell=bash disable=SC2154
# A program that cannot run gets one line that names it and the cause.
refused() {
    expect_status "${3:-126}" run "./$1"
    expect_match stderr "^mydyld: \./$1: .*$2"
    [[ $(wc -l <stderr) == 1 ]] || fail "more than one line: $(cat stderr)"
}
broken() {
    cp good bad
    edit bad "${@:2}"
    refused bad "$1"
}
driver good -Wl,-headerpad,200 -Wl,-no_fixup_chains
refused missing "No such file" 127
mkdir folder && refused folder "not a regular file"
mkfifo pipe && refused pipe "not a regular file"
: >empty && refused empty "not a Mach-O file"
cp /bin/sh elf && refused elf "not a Mach-O file"
printf '\xca\xfe\xba\xbe\0\0\0\x34 class' >java && refused java "not a Mach-O file"
for size in 6 20 200 3000 $(($(stat -c %s good) - 1)); do
    head -c "$size" good >short && refused short truncated
done
library library.dylib && refused library.dylib "a library, not a program"

cp good bad && edit bad poke 0 0xfeedface && edit bad poke 4 7 && refused bad "'i386'.*32-bit"
cp good bad && edit bad poke 4 0x100000c && edit bad poke 8 0x80000002 && refused bad arm64e
broken "incompatible architecture \(have 'ppc64'" poke 4 0x1000012
broken encrypted add 0x2c 16384 4096 1 0
broken "unknown required load command 0x80000077" add 0x80000077
broken "more than one LC_MAIN" duplicate 0x80000028
broken "missing LC_MAIN" remove 0x80000028
broken "entry point is not in an executable segment" field 0x80000028 8 0x7fffffff
broken "malformed.*load command" poke 16 1000
broken "symbol table would lie outside __LINKEDIT" field 0x2 12 0x100000
broken "overlaps segment" field __LINKEDIT 24 0
broken "built for iOS" field 0x32 8 2
broken "outside its segment" table 0x80000022 8 1122ffff0351
broken "non-writable segment '__TEXT'" table 0x80000022 8 11210051
broken "library ordinal 9 is out of range" table 0x80000022 16 19405f00720090

# A name cannot drive the terminal, or break the line.
expect_status 127 run $'./a\033[2J\nb'
expect_match stderr 'a\\x1b\[2J\\x0ab'
