# shellcheck shell=bash disable=SC2154
# linkers: lld ld64
dwarf_only=(-femit-dwarf-unwind=always)
[[ $linker == lld ]] || dwarf_only+=("-Wl,-no_compact_unwind")

dylib libshapes.dylib library.cpp -lc++
dylib libmiddle.dylib middle.c -fexceptions "${dwarf_only[@]}"
if [[ $linker == ld64 ]]; then
    expect_commands libmiddle.dylib __eh_frame
    expect_no_match commands __unwind_info
fi
bundle small.bundle plugin.cpp -DFRAME_SIZE=16 -fomit-frame-pointer -lc++
bundle large.bundle plugin.cpp -DFRAME_SIZE=1000 -fomit-frame-pointer -lc++
program main main.cpp libshapes.dylib libmiddle.dylib -lc++

expect_status 134 run ./main
expect_match stdout '^unwound$'
expect_match stderr '^libc\+\+abi: terminating due to uncaught exception of type Failure<int>: failure$'
