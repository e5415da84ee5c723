# shellcheck shell=bash disable=SC2154
# LOAD_CYCLES=100000 makes it the long form.
library helper
dylib plugin ../common/plugin.cpp -DNUMBER=1 ./helper -lc++
dylib variables ../common/plugin.cpp -DNUMBER=2 -DTHREAD_LOCAL -lc++
library unbound -DCALLS=nowhere ./variables -Wl,-undefined,dynamic_lookup
program main main.cpp -lc++
run ./main "${LOAD_CYCLES:-1500}"
