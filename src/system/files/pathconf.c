#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/place.h"

#include <unistd.h>

static const struct translation host_limits[] = {
    SAME_NAME(_PC_LINK_MAX),
    SAME_NAME(_PC_NAME_MAX),
    {DARWIN__PC_NAME_CHARS_MAX, _PC_NAME_MAX},
    SAME_NAME(_PC_FILESIZEBITS),
    SAME_NAME(_PC_2_SYMLINKS),
    SAME_NAME(_PC_ALLOC_SIZE_MIN),
    SAME_NAME(_PC_REC_XFER_ALIGN),
    SAME_NAME(_PC_REC_MIN_XFER_SIZE),
    {DARWIN__PC_MIN_HOLE_SIZE, _PC_ALLOC_SIZE_MIN},
};

enum { SUPPORTED = 200112 };

// Darwin's values, where the host does at least as well, and otherwise the host's.
static const struct translation fixed_limits[] = {
    {DARWIN__PC_MAX_CANON, 1024},
    {DARWIN__PC_MAX_INPUT, 1024},
    {DARWIN__PC_PATH_MAX, DARWIN_PATH_MAX},
    {DARWIN__PC_PIPE_BUF, DARWIN_PIPE_BUF},
    {DARWIN__PC_CHOWN_RESTRICTED, SUPPORTED},
    {DARWIN__PC_NO_TRUNC, SUPPORTED},
    {DARWIN__PC_VDISABLE, DARWIN__POSIX_VDISABLE},
    {DARWIN__PC_CASE_SENSITIVE, 1},
    {DARWIN__PC_CASE_PRESERVING, 1},
    {DARWIN__PC_EXTENDED_SECURITY_NP, 0},
    {DARWIN__PC_AUTH_OPAQUE_NP, 0},
    {DARWIN__PC_ASYNC_IO, 1},
    {DARWIN__PC_PRIO_IO, 0},
    {DARWIN__PC_REC_INCR_XFER_SIZE, 4096},
    {DARWIN__PC_REC_MAX_XFER_SIZE, 65536},
    {DARWIN__PC_SYMLINK_MAX, 255},
    {DARWIN__PC_SYNC_IO, 0},
    {DARWIN__PC_XATTR_SIZE_BITS, 18},
};

long darwin_fpathconf(int fd, int name) {
    if (!descriptor_is_open(fd))
        return -1;
    long host = value_to_host(TABLE(host_limits), name, -1);
    if (host >= 0)
        return darwin_result(fpathconf(fd, (int)host));
    long value = value_to_host(TABLE(fixed_limits), name, -1);
    return value < 0 ? darwin_fail(DARWIN_EINVAL) : value;
}

long darwin_pathconf(const char *path, int name) {
    int fd = pin_file(DARWIN_AT_FDCWD, path, 0);
    return fd < 0 ? -1 : close_after(fd, darwin_fpathconf(fd, name));
}
