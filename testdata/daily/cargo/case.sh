# shellcheck shell=bash disable=SC2154
source "$here/../runners.sh"
use_rust
export CARGO_TARGET_X86_64_APPLE_DARWIN_RUNNER=mydyld CARGO_TARGET_AARCH64_APPLE_DARWIN_RUNNER=mydyld
cargo_test=(cargo test --offline --color never --target "${arch/arm64/aarch64}-apple-darwin")

expect_status 0 "${cargo_test[@]}" -- --skip fails
expect_match stdout 'ok\. 3 passed; 0 failed' 'src/lib.rs - system .* ok'
RUST_BACKTRACE=1 expect_status 101 "${cargo_test[@]}"
expect_match stdout 'FAILED\. 3 passed; 1 failed' 'left: "macos"' '[0-9]: example::tests::fails$' \
    ' at .*src/lib.rs:[0-9]+'
expect_status 101 "${cargo_test[@]}" --lib -- --ignored overflows
expect_match stderr "'tests::overflows'.* has overflowed its stack" 'signal: 6, SIGABRT'
expect_status 130 interrupted "${cargo_test[@]}" --lib -- --ignored hangs
expect_status 124 timeout 1 "${cargo_test[@]}" --lib -- --ignored hangs
