# shellcheck shell=bash disable=SC2154
library library
library linked
program main main.c ./linked
"$build/mydyld-cache" build -o caches main >/dev/null
variables=(A=b "DYLD_SHARED_CACHE_DIR=$work/caches" DYLD_PRINT_LIBRARIES=1 DYLD_PRINT_TO_FILE=trace)

# start COUNT: runs the program with only that many descriptors open, and no signal ignored or blocked.
start() {
    python3 -c 'import os, signal, sys
signal.pthread_sigmask(signal.SIG_SETMASK, [])
os.closerange(int(sys.argv[1]), 1024)
os.execvp("env", sys.argv[2:])' "$1" env --default-signal -i "${variables[@]}" \
        "$(command -v "${mydyld[0]}")" "${mydyld[@]:1}" ./main "$1" "${variables[@]}"
}
start 3 </dev/null
start 0
[[ $(grep -c '/library$' trace) == 4 ]] || fail "the trace lost lines: $(cat trace)"
