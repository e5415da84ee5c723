# shellcheck shell=bash disable=SC2154
[[ -x $toolchain/rust/bin/rustc ]] || skip "tools/test installs Rust for macOS, given micromamba"
SDKROOT=$sdk "$toolchain/rust/bin/rustc" -O --target "${arch/arm64/aarch64}-apple-darwin" \
    -C "linker=$llvm/ld64.lld" -C linker-flavor=ld64.lld -o main "$here/panic.rs"

expect_status 101 run RUST_BACKTRACE=1 ./main
expect_match stdout '^caught 7 after 4 drops$' '^joined 8 after 8 drops$' '^dropped on the way out$'
expect_match stderr '^the last one$' '^ +[0-9]+: panic::main$'
