# shellcheck shell=bash disable=SC2154
# LOAD_SECONDS=60 makes it the long form.
seconds=${LOAD_SECONDS:-1}
for number in 0 1 2 3 9; do dylib plugin$number ../common/plugin.cpp -DNUMBER=$number -lc++; done
for number in 4 5; do dylib plugin$number ../common/plugin.cpp -DNUMBER=$number -DTHREAD_LOCAL -lc++; done
library gone
library broken ./gone
rm gone
program main main.cpp -lc++
timeout $((seconds + 120)) "${mydyld[@]}" ./main "$seconds"

dylib stalling stalled.c -DLIBRARY -Wl,-undefined,dynamic_lookup
program stalled stalled.c -Wl,-export_dynamic
timeout 120 "${mydyld[@]}" ./stalled
