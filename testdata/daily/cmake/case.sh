# shellcheck shell=bash disable=SC2154
source "$here/../runners.sh"
SDKROOT=$sdk cmake -B out -DCMAKE_TOOLCHAIN_FILE=macos.cmake -DCMAKE_OSX_ARCHITECTURES="$arch" >log
cmake --build out >log
"$llvm/llvm-lipo" out/outcomes -verify_arch "$arch"
cd out || exit

expect_status 0 ctest -R passes
expect_status 8 ctest -E hangs --output-on-failure
expect_match stdout 'passes \.+ +Passed' 'fails \.+\*+Failed' 'asserts \.+(Subprocess|Child) aborted' \
    'crashes \.+\*+Exception: SegFault' 'Assertion failed: .*outcomes.c'
expect_status 8 ctest -R hangs --timeout 0.5
expect_match stdout 'hangs \.+\*+Timeout'
expect_status 130 interrupted ctest -R hangs
