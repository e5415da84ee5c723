# shellcheck shell=bash disable=SC2154
# What a case.sh is written in. It also has $here (its folder), $work (the current one), $arch,
# $linker, $build, and the array $mydyld, the words that start the loader.
source "$root/tests/outcomes.sh"

[[ -x $llvm/clang && -e $sdk/usr/lib/libSystem.tbd ]] ||
    skip "tools/test installs clang-22, lld-22 and the SDK, given apt and micromamba"
[[ $linker == lld || -x $cctools-ld ]] || skip "tools/test installs ld64, given micromamba"

if [[ $arch == "$host_arch" ]]; then
    mydyld=("$build/mydyld")
else
    mydyld=(qemu-aarch64 "$build/mydyld-$arch")
    [[ -x ${mydyld[1]} ]] || skip "tools/build makes mydyld-$arch, given a cross compiler and qemu"
fi

# program OUTPUT ARGUMENTS...: a relative source file is looked for beside the case.
program() {
    local output=$1 word words=() standard=gnu23
    shift
    for word; do
        [[ $word == -* || -e $word || ! -f $here/$word ]] || word=$here/$word
        [[ $word != *.cpp && $word != *.mm ]] || standard=gnu++23
        words+=("$word")
    done
    mkdir -p "$(dirname "$output")"
    darwin_cc "$arch" "$linker" -std=$standard -O1 -Wall -Wno-deprecated-declarations \
        -I"$root/testdata/include" -o "$output" "${words[@]}"
}

# dylib OUTPUT ARGUMENTS...: its install name is its absolute path, unless -install_name is given.
dylib() {
    local name=(-install_name "$work/$1")
    [[ " $* " != *" -install_name "* ]] || name=()
    program "$1" -dynamiclib "${name[@]}" "${@:2}"
}

bundle() { program "$1" -bundle "${@:2}"; }

# run [NAME=VALUE...] PROGRAM ARGUMENTS...
run() {
    local variables=()
    while [[ $1 == [A-Z]*=* ]]; do
        variables+=("$1")
        shift
    done
    if [[ $caching == cached && -f $1 ]]; then
        # A program that cannot launch has no cache either; its run shows why.
        "$build/mydyld-cache" build --arch "$arch" "$1" >/dev/null 2>&1 || true
    fi
    env "${variables[@]}" "${mydyld[@]}" "$@"
}

# expect_output TEXT COMMAND...: the command succeeds, and its output's lines are TEXT's words.
expect_output() {
    local output
    output=$("${@:2}") || fail "status $? from: ${*:2}"
    [[ ${output//$'\n'/ } == "${1//$'\n'/ }" ]] || fail "${*:2}: wanted '$1', got '$output'"
}

# expect_status STATUS COMMAND...: leaves what the command printed in the files stdout and stderr.
expect_status() {
    local status=0
    { "${@:2}" >stdout 2>stderr; } 2>/dev/null || status=$?
    ((status == $1)) || fail "${*:2}: wanted status $1, got $status: $(cat stderr)"
}

# expect_match FILE REGEX...: each extended regular expression matches a line.
expect_match() {
    local pattern
    for pattern in "${@:2}"; do
        grep -Eaq -- "$pattern" "$1" || fail "no '$pattern' in $1: $(head -c 4000 "$1")"
    done
}

expect_no_match() { ! grep -Ea -- "$2" "$1" >&2 || fail "'$2' is in $1"; }

# expect_commands FILE REGEX...: linkers ignore some flags silently, so a fixture checks its shape.
expect_commands() {
    "$llvm/llvm-objdump" --macho --private-headers "$1" >commands
    expect_match commands "${@:2}"
}

# For the loader's cases: the library and the program of testdata/loader/common, whose sources say
# what their -D options do.
library() { dylib "$1" "$root/testdata/loader/common/library.c" "${@:2}"; }
driver() { program "$1" "$root/testdata/loader/common/driver.c" "${@:2}"; }

# edit FILE COMMAND ARGUMENTS...: makes a file that no linker would. See edit_macho.py.
edit() { python3 "$root/tests/cases/edit_macho.py" "$@"; }

# expect_abort REGEX COMMAND...: the loader ends it with such a message.
expect_abort() {
    expect_status 134 "${@:2}"
    expect_match stderr '^dyld\[[0-9]+\]: ' "$1"
}

# Linker options that choose a fixup format.
# shellcheck disable=SC2034
fixup_formats=('-Wl,-fixup_chains' '-Wl,-no_fixup_chains')
