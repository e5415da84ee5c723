# shellcheck shell=bash disable=SC2154
unset SDKROOT
info() { "$build/mydyld-info" "$@"; }

# expect_json PYTHON-EXPRESSION ARGUMENTS...: it holds of `slices`, the first of which is `s`.
expect_json() {
    info --json "${@:2}" >json || (($? > 2)) || fail "mydyld-info ${*:2}"
    python3 -c "import json; slices = json.load(open('json', encoding='utf-8')); s = slices[0]
assert ($1)" || fail "${*:2}: $1: $(head -c 4000 json)"
}
