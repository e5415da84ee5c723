// Darwin's sendfile sends everything or fails, and either way says how much went.
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"

#include <sys/sendfile.h>
#include <sys/stat.h>

enum { LARGEST_STEP = 1 << 30 };

// Each of these adds to *sent, and returns false with a host errno.
static bool send_parts(int descriptor, const struct iovec *parts, int count, off_t *sent) {
    for (int i = 0; parts && i < count; i++) {
        for (size_t done = 0; done < parts[i].iov_len;) {
            ssize_t step =
                send(descriptor, (char *)parts[i].iov_base + done, parts[i].iov_len - done, 0);
            if (step < 0)
                return false;
            done += step;
            *sent += step;
        }
    }
    return true;
}

static bool send_contents(int descriptor, int file, off_t offset, off_t limit, off_t *sent) {
    while (*sent < limit) {
        off_t left = limit - *sent;
        ssize_t step =
            sendfile(descriptor, file, &offset, left < LARGEST_STEP ? left : LARGEST_STEP);
        if (step <= 0)
            return step == 0;
        *sent += step;
    }
    return true;
}

static int check_ends(int file, int descriptor) {
    struct stat status;
    struct host_address peer = EMPTY_HOST_ADDRESS;
    if (fstat(file, &status) != 0)
        return DARWIN_EBADF;
    if (!S_ISREG(status.st_mode))
        return DARWIN_ENOTSUP;
    int type = host_socket_option(descriptor, SO_TYPE);
    if (type != SOCK_STREAM)
        return type < 0 ? errno_to_darwin(errno) : DARWIN_EINVAL;
    return getpeername(descriptor, &peer.any, &peer.length) == 0 ? 0 : DARWIN_ENOTCONN;
}

// *length limits the headers and the file together; 0 means up to the file's end.
int darwin_sendfile(int file, int descriptor, off_t offset, off_t *length,
                    const struct darwin_sf_hdtr *extras, int flags) {
    if (!length)
        return darwin_fail(DARWIN_EINVAL);
    off_t limit = *length > 0 ? *length : INT64_MAX;
    *length = 0;
    int error = offset < 0 || flags ? DARWIN_EINVAL : check_ends(file, descriptor);
    if (error)
        return darwin_fail(error);

    struct darwin_sf_hdtr around = extras ? *extras : (struct darwin_sf_hdtr){};
    struct sigpipe_guard guard;
    bool is_guarded = descriptor_has(descriptor, DESCRIPTOR_NO_SIGPIPE);
    if (is_guarded)
        sigpipe_guard_begin(&guard);
    bool is_done = send_parts(descriptor, around.headers, around.hdr_cnt, length) &&
                   send_contents(descriptor, file, offset, limit, length) &&
                   send_parts(descriptor, around.trailers, around.trl_cnt, length);
    if (is_guarded)
        sigpipe_guard_end(&guard);
    return is_done ? 0 : socket_result(-1);
}
