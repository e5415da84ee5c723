# shellcheck shell=bash disable=SC2154
# linkers: lld ld64
set_dylinker() { "$build/mydyld-set-dylinker" "$@"; }
long=/$(printf 'long/%.0s' {1..40})dyld

# refused REGEX PATH FILE
refused() {
    cp "$3" before
    expect_status 1 set_dylinker "$2" "$3"
    expect_match stderr "^mydyld-set-dylinker: $3: $1"
    cmp before "$3"
}

driver main -Wl,-headerpad,0x400 -Wl,-adhoc_codesign
cp main original
chmod 750 main
ln -s main link
for path in "$long" /d; do
    set_dylinker "$path" link
    expect_commands main "name $path \\(offset 12\\)"
    python3 "$here/verify.py" main
    expect_output main run --ignore-dylinker ./main images
done
[[ -L link && $(stat -c %a main) == 750 ]] || fail "the link or the mode was lost"
set_dylinker /usr/lib/dyld main
cmp main original

# The room that the error names is exact. ld64 would leave more than any path needs.
letters() { printf "%$1s" | tr ' ' x; }
linker=lld driver tight
refused 'the header has room for a path of [0-9]+ bytes.*headerpad' "$long" tight
room=$(grep -Eo '[0-9]+ bytes' stderr | cut -d' ' -f1)
refused 'the header has room' "$(letters $((room + 1)))" tight
set_dylinker "$(letters "$room")" tight
expect_output tight run --ignore-dylinker ./tight images

other=$([[ $arch == arm64 ]] && echo x86_64 || echo arm64)
arch=$other driver second -Wl,-headerpad,0x400 -Wl,-adhoc_codesign
edit fat fat 32 original second
set_dylinker "$long" fat
for slice in "$arch" "$other"; do
    "$llvm/llvm-lipo" fat -thin "$slice" -output thin
    expect_commands thin "name $long "
    python3 "$here/verify.py" thin
done

# One slice that must not change keeps the whole file as it is.
edit second sign 0
edit fat fat 32 original second
refused "$other: it is signed with a certificate" /d fat
library lib
refused 'it has no LC_LOAD_DYLINKER' /d lib
echo text >text
refused 'not a Mach-O file' /d text
head -c 5000 original >short
refused truncated /d short
expect_status 1 set_dylinker /d missing
to_full_disk() { "$@" >/dev/full; }
expect_status 1 to_full_disk set_dylinker --help
expect_status 2 set_dylinker main

mkdir full
cp original full/main
with_little_space() (ulimit -f 4 && "$@")
expect_status 1 with_little_space set_dylinker /d full/main
expect_match stderr 'cannot be replaced: File too large'
cmp original full/main
expect_output main ls full
