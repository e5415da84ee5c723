// Reading, writing, seeking and flushing.
#include "host_call.h"
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { WRITE_WITHOUT_APPENDING = 0x20 }; // RWF_NOAPPEND, from Linux 6.9

// Darwin refuses an empty vector, and any transfer of more than INT_MAX bytes.
static bool valid_vector(const struct iovec *parts, int count) {
    if (count <= 0 || count > IOV_MAX)
        return false;
    size_t total = 0;
    for (int i = 0; parts && i < count; i++)
        if (parts[i].iov_len > INT_MAX || (total += parts[i].iov_len) > INT_MAX)
            return false;
    return true;
}

// A pseudo-terminal whose other side has closed is at its end on Darwin, and in error on Linux.
static ssize_t failed_read(int fd, int error) {
    unsigned number;
    if (error == EIO && ioctl(fd, TIOCGPTN, &number) == 0)
        return 0;
    return darwin_fail(errno_to_darwin(error));
}

ssize_t darwin_read(int fd, void *buffer, size_t size) {
    if (size > INT_MAX)
        return darwin_fail(DARWIN_EINVAL);
    ssize_t length = host_call(SYS_read, descriptor_visible(fd), (long)buffer, (long)size, 0, 0);
    return length < 0 ? failed_read(fd, (int)-length) : length;
}

ssize_t darwin_readv(int fd, const struct iovec *parts, int count) {
    if (!valid_vector(parts, count))
        return darwin_fail(DARWIN_EINVAL);
    ssize_t length = readv(descriptor_visible(fd), parts, count);
    return length < 0 ? failed_read(fd, errno) : length;
}

ssize_t darwin_pread(int fd, void *buffer, size_t size, off_t offset) {
    if (size > INT_MAX)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(pread(descriptor_visible(fd), buffer, size, offset));
}

ssize_t darwin_preadv(int fd, const struct iovec *parts, int count, off_t offset) {
    if (!valid_vector(parts, count))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(preadv(descriptor_visible(fd), parts, count, offset));
}

ssize_t darwin_writev(int fd, const struct iovec *parts, int count) {
    if (!valid_vector(parts, count))
        return darwin_fail(DARWIN_EINVAL);
    if (descriptor_has(fd, DESCRIPTOR_NO_SIGPIPE))
        return darwin_result(descriptor_write_without_sigpipe(fd, parts, count));
    return darwin_result(writev(descriptor_visible(fd), parts, count));
}

ssize_t darwin_write(int fd, const void *buffer, size_t size) {
    if (size > INT_MAX || descriptor_has(fd, DESCRIPTOR_NO_SIGPIPE | DESCRIPTOR_HIDDEN))
        return darwin_writev(fd, &(struct iovec){(void *)buffer, size}, 1);
    ssize_t length = host_call(SYS_write, fd, (long)buffer, (long)size, 0, 0);
    return length < 0 ? darwin_fail(errno_to_darwin((int)-length)) : length;
}

// Left to itself, Linux ignores the offset if the file was opened with O_APPEND.
ssize_t darwin_pwritev(int fd, const struct iovec *parts, int count, off_t offset) {
    if (!valid_vector(parts, count) || offset < 0)
        return darwin_fail(DARWIN_EINVAL);
    fd = descriptor_visible(fd);
    ssize_t length = pwritev2(fd, parts, count, offset, WRITE_WITHOUT_APPENDING);
    if (length < 0 && errno == ENOTSUP)
        length = pwritev(fd, parts, count, offset);
    return darwin_result(length);
}

ssize_t darwin_pwrite(int fd, const void *buffer, size_t size, off_t offset) {
    return darwin_pwritev(fd, &(struct iovec){(void *)buffer, size}, 1, offset);
}

off_t darwin_lseek(int fd, off_t offset, int whence) {
    static const struct translation sparse[] = {SAME_NAME(SEEK_HOLE), SAME_NAME(SEEK_DATA)};
    int host = whence > SEEK_END ? (int)value_to_host(TABLE(sparse), whence, -1) : whence;
    return darwin_result(lseek(descriptor_visible(fd), offset, host));
}

// Linux always waits, and always empties the drive's cache, which is the most that `flags` can ask.
int darwin_fsync_volume_np(int fd, [[maybe_unused]] int flags) {
    return syncfs(fd) < 0 ? errno_to_darwin(errno) : 0;
}

int darwin_sync_volume_np(const char *path, int flags) {
    int fd = darwin_open(path, DARWIN_O_RDONLY | DARWIN_O_NONBLOCK | DARWIN_O_CLOEXEC, 0);
    return fd < 0 ? errno : close_after(fd, darwin_fsync_volume_np(fd, flags));
}
