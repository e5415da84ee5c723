#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/files/locks.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct translation lock_commands[] = {
    SAME_NAME(F_GETLK),     SAME_NAME(F_SETLK),     SAME_NAME(F_SETLKW),
    SAME_NAME(F_OFD_GETLK), SAME_NAME(F_OFD_SETLK), SAME_NAME(F_OFD_SETLKW),
};

static int get_status_flags(int fd) {
    int host = fcntl(fd, F_GETFL);
    if (host < 0)
        return darwin_fail_from_host();
    return open_flags_to_darwin(host & (O_ACCMODE | O_APPEND | O_NONBLOCK | O_ASYNC | O_SYNC));
}

// Both systems ignore the flags that only open can set. On Linux those include O_SYNC and O_DSYNC,
// whose promise is too important to drop.
static int set_status_flags(int fd, int flags) {
    int host, synchronous = flags & (DARWIN_O_SYNC | DARWIN_O_DSYNC);
    if (synchronous && (synchronous & ~get_status_flags(fd)))
        return darwin_fail(DARWIN_EINVAL);
    open_flags_to_host(flags & (DARWIN_O_APPEND | DARWIN_O_NONBLOCK | DARWIN_O_ASYNC), &host);
    return darwin_result(fcntl(fd, F_SETFL, host));
}

static int preallocate(int fd, struct darwin_fstore *store) {
    struct stat status;
    if (!store)
        return darwin_fail(DARWIN_EFAULT);
    bool from_end = store->fst_posmode == DARWIN_F_PEOFPOSMODE && store->fst_offset == 0;
    bool near_block = store->fst_posmode == DARWIN_F_VOLPOSMODE && store->fst_offset > 0;
    if (!from_end && !near_block)
        return darwin_fail(DARWIN_EINVAL);
    store->fst_bytesalloc = 0;
    if (fstat(fd, &status) < 0 ||
        (store->fst_length &&
         fallocate(fd, FALLOC_FL_KEEP_SIZE, status.st_size, store->fst_length)))
        return darwin_fail_from_host();
    store->fst_bytesalloc = store->fst_length;
    return 0;
}

static int punch_hole(int fd, const struct darwin_fpunchhole *hole) {
    enum { BLOCK_SIZE = 4096 };
    if (!hole)
        return darwin_fail(DARWIN_EFAULT);
    if (hole->fp_offset % BLOCK_SIZE || hole->fp_length % BLOCK_SIZE)
        return darwin_fail(DARWIN_EINVAL);
    int mode = FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE;
    return darwin_result(fallocate(fd, mode, hole->fp_offset, hole->fp_length));
}

static int advise(int fd, off_t offset, off_t length, int advice) {
    int error = posix_fadvise(fd, offset, length, advice);
    return error ? darwin_fail(error == ESPIPE ? DARWIN_EBADF : errno_to_darwin(error)) : 0;
}

static int advise_reading(int fd, const struct darwin_radvisory *range) {
    if (!range)
        return darwin_fail(DARWIN_EFAULT);
    return advise(fd, range->ra_offset, range->ra_count, POSIX_FADV_WILLNEED);
}

static int control_sigpipe(int fd, int command, bool suppress) {
    if (!descriptor_is_open(fd))
        return -1;
    if (command == DARWIN_F_GETNOSIGPIPE)
        return descriptor_has(fd, DESCRIPTOR_NO_SIGPIPE);
    descriptor_set_mark(fd, DESCRIPTOR_NO_SIGPIPE, suppress);
    return 0;
}

// Darwin hands what it does not know to the file system, as it would an ioctl.
static int unknown_command(int fd) {
    return descriptor_is_open(fd) ? darwin_fail(DARWIN_ENOTTY) : -1;
}

int darwin_fcntl(int fd, int command, intptr_t argument) {
    void *pointer = (void *)argument;
    int number = (int)argument;
    fd = descriptor_visible(fd);
    switch (command) {
    case DARWIN_F_DUPFD:
    case DARWIN_F_DUPFD_CLOEXEC:
        return descriptor_duplicate(fd, number, command == DARWIN_F_DUPFD_CLOEXEC);
    case DARWIN_F_GETFD:
        return darwin_result(fcntl(fd, F_GETFD));
    case DARWIN_F_SETFD:
        return darwin_result(fcntl(fd, F_SETFD, number & FD_CLOEXEC));
    case DARWIN_F_GETFL:
        return get_status_flags(fd);
    case DARWIN_F_SETFL:
        return set_status_flags(fd, number);
    case DARWIN_F_GETOWN:
        return darwin_result(fcntl(fd, F_GETOWN));
    case DARWIN_F_SETOWN:
        return darwin_result(fcntl(fd, F_SETOWN, number));
    case DARWIN_F_SETLKWTIMEOUT:
        return lock_record_until_timeout(fd, F_SETLK, pointer);
    case DARWIN_F_OFD_SETLKWTIMEOUT:
        return lock_record_until_timeout(fd, F_OFD_SETLK, pointer);
    case DARWIN_F_GETPATH:
    case DARWIN_F_GETPATH_NOFIRMLINK:
        return pointer ? descriptor_path(fd, pointer) : darwin_fail(DARWIN_EFAULT);
    case DARWIN_F_FULLFSYNC: // Linux's fsync empties the drive's cache too
    case DARWIN_F_BARRIERFSYNC:
    case DARWIN_F_FLUSH_DATA:
        return darwin_result(fsync(fd));
    case DARWIN_F_PREALLOCATE:
        return preallocate(fd, pointer);
    case DARWIN_F_PUNCHHOLE:
        return punch_hole(fd, pointer);
    case DARWIN_F_SETSIZE:
        return pointer ? darwin_result(ftruncate(fd, *(off_t *)pointer))
                       : darwin_fail(DARWIN_EFAULT);
    case DARWIN_F_RDADVISE:
        return advise_reading(fd, pointer);
    case DARWIN_F_RDAHEAD:
        return advise(fd, 0, 0, number ? POSIX_FADV_NORMAL : POSIX_FADV_RANDOM);
    case DARWIN_F_NOCACHE:
    case DARWIN_F_GLOBAL_NOCACHE:
        return advise(fd, 0, 0, number ? POSIX_FADV_NOREUSE : POSIX_FADV_NORMAL);
    case DARWIN_F_SETNOSIGPIPE:
    case DARWIN_F_GETNOSIGPIPE:
        return control_sigpipe(fd, command, number != 0);
    }
    int lock_command = (int)value_to_host(TABLE(lock_commands), command, -1);
    return lock_command < 0 ? unknown_command(fd) : lock_record(fd, lock_command, pointer);
}
