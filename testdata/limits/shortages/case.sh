# shellcheck shell=bash disable=SC2154
# Running out of descriptors, memory or disk gives an error that says so, and never a wrong result.
limited() (ulimit "$1" "$2" && "${@:3}")

library inner -DTEXT=inner
library outer -DNAME=outer -DCALLS=which -Wl,-weak_library,inner
program main main.c
run ./main descriptors

driver client -DCALLS=outer ./outer
cache=("$build/mydyld-cache" build -o caches client)
"${cache[@]}" >/dev/null
cp -r caches intact
expect_status 1 limited -f 64 "${cache[@]}"
expect_match stderr "File too large"
diff -r caches intact || fail "a failed build changed the cache's folder"

# What follows would starve qemu itself.
((${#mydyld[@]} == 1)) || exit 0
limited -v 1048576 run ./main address-space
limited -v 1048576 run ./main heap

# One descriptor is enough, but for scanning a folder.
only_one() (exec 3<&- 4<&- && ulimit -n 4 && "$@")
expect_output inner only_one "${mydyld[@]}" ./client
expect_abort "cannot scan .*Too many open files" only_one env DYLD_VERSIONED_LIBRARY_PATH=. "${mydyld[@]}" ./client
expect_status 126 limited -n 3 "${mydyld[@]}" ./client
expect_match stderr "Too many open files"
expect_status 1 limited -n 3 "${cache[@]}"
expect_match stderr "Too many open files"

# sweep STEP COMMAND...: lowers the cap on memory, in KiB, from plenty down to where Linux cannot even
# start the command. On the way it must fail cleanly at least once, and never otherwise.
sweep() {
    local cap=32768 status refusals=0 step=1024
    while :; do
        status=0
        { limited -v $((cap - step)) "${@:2}" >stdout 2>stderr; } 2>/dev/null || status=$?
        if ((status != 0 && step > $1)); then
            step=$1
            continue
        fi
        cap=$((cap - step))
        ((status != 0)) || continue
        { limited -v $cap "$2" --version >/dev/null 2>&1; } 2>/dev/null || break
        expect_match stderr "memory"
        ((status == 1 || status == 126 || status == 134)) || fail "status $status with $cap KiB"
        refusals=$((refusals + 1))
    done
    ((refusals)) || fail "$2 never ran out of memory"
}
echo 'char zeros[1 << 20] = {1};' >large.c
dylib large large.c
driver small_stack -DCALLS=outer ./outer ./large
edit small_stack field 0x80000028 16 0x20000
sweep 64 "${mydyld[@]}" ./small_stack
sweep 256 "${cache[@]}" small_stack

# A shortage here says nothing about a Mac.
driver portable large.c -Wl,-adhoc_codesign
sweep 64 "$build/mydyld-info" --check portable
