# shellcheck shell=bash disable=SC2154
# LOAD_CYCLES=100000 makes it the long form.
cxx=(-std=c++17 -lc++)
library helper
dylib plugin ../common/plugin.cpp -DNUMBER=1 ./helper "${cxx[@]}"
dylib variables ../common/plugin.cpp -DNUMBER=2 -DTHREAD_LOCAL "${cxx[@]}"
library unbound -DCALLS=nowhere ./variables -Wl,-undefined,dynamic_lookup
program main main.cpp "${cxx[@]}"
run ./main "${LOAD_CYCLES:-1500}"
