# shellcheck shell=bash disable=SC2154
# What the cases on limits share.

# forge: runs the case's files.py, which may import forge.py.
forge() { ARCH=$arch PYTHONPATH=$here/.. PYTHONDONTWRITEBYTECODE=1 python3 "$here/files.py"; }

# capped COMMAND...: with 512 MiB of memory and 5 s of processor time. qemu needs far more of both.
capped() (
    if ((${#mydyld[@]} == 1)); then ulimit -d 524288 -t 5; else ulimit -t 60; fi
    "$@"
)

# survives COMMAND...: whatever it makes of its input, it ends in time and not by a signal.
survives() {
    local status=0
    capped "$@" >/dev/null 2>&1 || status=$?
    ((status < 124)) || fail "status $status from: $*"
}

# The tools are the same for both architectures, so they run only with the native one.
survives_tools() {
    ((${#mydyld[@]} == 1)) || return 0
    survives "$build/mydyld-cache" build -o caches "$1"
    survives "$build/mydyld-info" --all "$1"
    survives "$build/mydyld-info" --check "$1"
}
