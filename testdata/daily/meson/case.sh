# shellcheck shell=bash disable=SC2154
command -v meson >/dev/null || skip "tools/test installs meson"
source "$here/../runners.sh"
[[ $arch == arm64 ]] || sed -Ei "s/'(arm64|aarch64)'/'$arch'/" macos.ini
export SDKROOT=$sdk
expect_status 0 meson setup --cross-file macos.ini out
expect_status 0 meson test -C out passes
"$llvm/llvm-lipo" out/outcomes -verify_arch "$arch"

expect_status 3 meson test -C out passes fails asserts crashes
expect_match stdout 'passes +OK' 'fails +FAIL .*exit status 3' 'asserts +FAIL .*signal 6 SIGABRT' \
    'crashes +FAIL .*signal 11 SIGSEGV'
expect_status 1 meson test -C out hangs --timeout-multiplier 0.005
expect_match stdout 'hangs +TIMEOUT .*signal 15 SIGTERM'
expect_status 1 interrupted meson test -C out hangs
expect_match stdout 'hangs +INTERRUPT'
