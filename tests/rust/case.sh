# shellcheck shell=bash disable=SC2154
# Rust's toolchain for macOS takes 2 GB, so this case runs only on request:
#   tests/cases/run tests/rust/case.sh [ARCH]
install_conda rust rust=1.94.0 rust-std-{x86_64,aarch64}-apple-darwin=1.94.0 ||
    skip "the Rust toolchain comes from conda-forge"
ln -s "$sdk/usr/lib/libSystem.tbd" libc.tbd
ln -s libc.tbd libm.tbd
SDKROOT=$sdk "$toolchain/rust/bin/rustc" -O --target "${arch/arm64/aarch64}-apple-darwin" \
    -C "linker=$llvm/ld64.lld" -C linker-flavor=ld64.lld -L . -o main "$here/panic.rs"

expect_status 101 run RUST_BACKTRACE=1 ./main
expect_match stdout '^caught 7 after 4 drops$' '^joined 8 after 8 drops$' '^dropped on the way out$'
expect_match stderr '^the last one$' '^ +[0-9]+: panic::main$'
