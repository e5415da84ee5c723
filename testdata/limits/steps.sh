# shellcheck shell=bash disable=SC2154
# What the cases on limits share.

# forge: runs the case's files.py, which may import forge.py.
forge() { ARCH=$arch PYTHONPATH=$here/.. PYTHONDONTWRITEBYTECODE=1 python3 "$here/files.py"; }

# capped COMMAND...: with 512 MiB of memory and 5 s of processor time. qemu needs far more of both.
capped() (
    if ((${#mydyld[@]} == 1)); then ulimit -d 524288 -t 5; else ulimit -t 60; fi
    "$@"
)

# survives_tools FILE: whatever they make of it, they end in time and not by a signal.
survives_tools() {
    local status=0
    capped "$build/mydyld-cache" build -o caches "$1" >/dev/null 2>&1 || status=$?
    ((status < 124)) || fail "mydyld-cache on $1: status $status"
}
