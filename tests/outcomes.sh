# shellcheck shell=bash
# How a test ends when it does not pass.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip HOW-TO-GET-WHAT-IS-MISSING
skip() {
    [[ -z ${CI-} ]] || fail "CI may not skip: $*"
    echo "SKIPPED: $*" >&2
    exit 77
}
