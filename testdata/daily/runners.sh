# shellcheck shell=bash disable=SC2154,SC2016
# What the cases for test runners share. Each works on a copy of its example, with mydyld in PATH.
cp -r "$here" "$here/../common" .
cd "${here##*/}" || exit
PATH=$build:$PATH
export STARTED=$work/started # a test that hangs writes its process id here first

use_go() {
    [[ -x $toolchain/go/bin/go ]] || skip "tools/test installs Go, given micromamba"
    export PATH=$toolchain/go/bin:$PATH GOROOT=$toolchain/go/go GOCACHE=$toolchain/suites/go/cache \
        GOOS=darwin GOARCH=${arch/x86_64/amd64} CGO_ENABLED=0 GOENV=off GOTOOLCHAIN=local GOPROXY=off
}

use_rust() {
    [[ -x $toolchain/rust/bin/cargo ]] || skip "tools/test installs Rust, given micromamba"
    export PATH=$toolchain/rust/bin:$PATH CARGO_HOME=$work/cargo-home SDKROOT=$sdk
}

expect_hung_test_gone() {
    timeout 20 sh -c 'while grep -qs "^State:.[^Z]" "/proc/$0/status"; do sleep 0.05; done' \
        "$(cat "$STARTED")" || fail "the test is still running"
    rm "$STARTED"
}

# interrupted COMMAND...: once a test hangs, does what Ctrl-C does. Returns the command's status.
interrupted() {
    local status=0
    rm -f "$STARTED"
    setsid env --default-signal=INT "$@" &
    until [[ -s $STARTED ]]; do
        kill -0 $! || fail "it ended before a test hung"
        sleep 0.05
    done
    # meson forgets a test that is interrupted before meson has begun to wait for it.
    until sleep 0.2 && grep -q '^State:.S' /proc/$!/status; do kill -0 $!; done
    kill -INT -- -$!
    wait $! || status=$?
    expect_hung_test_gone
    return $status
}
