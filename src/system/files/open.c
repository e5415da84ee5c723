#include "system/core/translate.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct translation open_flags[] = {
    SAME_NAME(O_CLOEXEC),  SAME_NAME(O_WRONLY),    SAME_NAME(O_RDWR),   SAME_NAME(O_CREAT),
    SAME_NAME(O_TRUNC),    SAME_NAME(O_NONBLOCK),  SAME_NAME(O_APPEND), SAME_NAME(O_EXCL),
    SAME_NAME(O_NOFOLLOW), SAME_NAME(O_DIRECTORY), SAME_NAME(O_NOCTTY), SAME_NAME(O_ASYNC),
    SAME_NAME(O_SYNC),     SAME_NAME(O_DSYNC),
};

enum {
    LOCK_FLAGS = DARWIN_O_SHLOCK | DARWIN_O_EXLOCK,
    EMULATED_FLAGS = LOCK_FLAGS | DARWIN_O_EVTONLY | DARWIN_O_SYMLINK | DARWIN_O_EXEC |
                     DARWIN_O_NOFOLLOW_ANY | DARWIN_O_RESOLVE_BENEATH,
};

bool open_flags_to_host(int flags, int *host) {
    long translated;
    bool known = flags_to_host(TABLE(open_flags), (unsigned)flags, &translated);
    *host = (int)translated;
    return known;
}

int open_flags_to_darwin(int host) { return (int)flags_to_darwin(TABLE(open_flags), host); }

// The descriptor that a name like /dev/fd/3 or /dev/stdout stands for, or -1.
static int descriptor_named(const char *path) {
    static const char streams[][8] = {"stdin", "stdout", "stderr"};
    if (!path || strncmp(path, "/dev/", strlen("/dev/")) != 0)
        return -1;
    path += strlen("/dev/");
    for (size_t fd = 0; fd < COUNT_OF(streams); fd++)
        if (strcmp(path, streams[fd]) == 0)
            return (int)fd;
    if (strncmp(path, "fd/", strlen("fd/")) != 0)
        return -1;
    path += strlen("fd/");
    size_t digits = strspn(path, "0123456789");
    return digits > 0 && digits < 10 && !path[digits] ? (int)strtol(path, nullptr, 10) : -1;
}

// Darwin duplicates such a descriptor. Linux would open its file afresh, and perhaps truncate it.
static int open_descriptor(int fd, int flags) {
    int status = darwin_fcntl(fd, DARWIN_F_GETFL, 0);
    if (status < 0)
        return -1;
    int access = status & DARWIN_O_ACCMODE;
    if (access != DARWIN_O_RDWR && access != (flags & DARWIN_O_ACCMODE))
        return darwin_fail(DARWIN_EACCES);
    return darwin_fcntl(fd, flags & DARWIN_O_CLOEXEC ? DARWIN_F_DUPFD_CLOEXEC : DARWIN_F_DUPFD, 0);
}

static int open_on_host(const struct place *place, int flags, int host, int mode) {
    if (!(flags & DARWIN_O_RESOLVE_BENEATH))
        return openat(place->directory, place->path, host, mode);
    struct open_how how = {host, host & O_CREAT ? mode : 0, RESOLVE_BENEATH};
    int fd = (int)syscall(SYS_openat2, place->directory, place->path, &how, sizeof how);
    if (fd < 0 && (errno == EXDEV || errno == ENOSYS))
        errno = errno == EXDEV ? EACCES : ENOTSUP;
    return fd;
}

static int open_for_execution(const struct place *place, int flags, int host) {
    int fd =
        open_on_host(place, flags, O_PATH | (host & (O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW)), 0);
    if (fd >= 0 && faccessat(AT_FDCWD, link_to_descriptor(fd).path, X_OK, AT_EACCESS) < 0)
        return close_after(fd, -1);
    return fd;
}

static bool is_socket(const struct place *place) {
    struct stat status;
    return fstatat(place->directory, place->path, &status, 0) == 0 && S_ISSOCK(status.st_mode);
}

static int open_place(const struct place *place, int flags, int host, int mode) {
    if (flags & (DARWIN_O_SYMLINK | DARWIN_O_NOFOLLOW_ANY))
        host |= O_NOFOLLOW;
    if (flags & DARWIN_O_EXEC)
        return open_for_execution(place, flags, host);
    int fd = open_on_host(place, flags, host, mode);
    if (fd < 0 && errno == ELOOP && (flags & DARWIN_O_SYMLINK) && !(flags & DARWIN_O_NOFOLLOW))
        return open_on_host(place, flags, O_PATH | O_NOFOLLOW | (host & O_CLOEXEC), 0);
    if (fd < 0 && errno == ENXIO)
        errno = is_socket(place) ? EOPNOTSUPP : ENXIO;
    return fd;
}

// Truncation waits for the lock, or it would destroy what the holder is working on.
static int lock_opened(int fd, int flags) {
    int operation = flags & DARWIN_O_EXLOCK ? LOCK_EX : LOCK_SH;
    if (flock(fd, operation | (flags & DARWIN_O_NONBLOCK ? LOCK_NB : 0)) < 0)
        return close_after(fd, darwin_fail_from_host());
    if ((flags & DARWIN_O_TRUNC) && truncate(link_to_descriptor(fd).path, 0) < 0 && errno != EINVAL)
        return close_after(fd, darwin_fail_from_host());
    return fd;
}

static bool contradictory(int flags) {
    int access = flags & DARWIN_O_ACCMODE;
    return access == DARWIN_O_ACCMODE || ((flags & DARWIN_O_EXEC) && access != DARWIN_O_RDONLY) ||
           ((flags & DARWIN_O_NOFOLLOW) && (flags & DARWIN_O_NOFOLLOW_ANY));
}

int darwin_openat(int directory, const char *path, int flags, int mode) {
    int host;
    if (!open_flags_to_host(flags & ~EMULATED_FLAGS, &host) || contradictory(flags))
        return darwin_fail(DARWIN_EINVAL);
    int named = descriptor_named(path);
    if (named >= 0)
        return open_descriptor(named, flags);

    struct place place;
    int lookup = flags & DARWIN_O_NOFOLLOW_ANY ? DARWIN_AT_SYMLINK_NOFOLLOW_ANY : 0;
    if (!find_place(&place, directory, path, lookup))
        return -1;
    if (flags & LOCK_FLAGS)
        host &= ~O_TRUNC;
    int fd = leave_place(&place, open_place(&place, flags, host, mode & ALLPERMS & ~S_ISVTX));
    if (fd < 0 && errno == DARWIN_ENOTSUP && !(flags & DARWIN_O_RESOLVE_BENEATH))
        errno = DARWIN_EOPNOTSUPP;
    return fd >= 0 && (flags & LOCK_FLAGS) ? lock_opened(fd, flags) : fd;
}

int darwin_open(const char *path, int flags, int mode) {
    return darwin_openat(DARWIN_AT_FDCWD, path, flags, mode);
}

int darwin_creat(const char *path, int mode) {
    return darwin_open(path, DARWIN_O_WRONLY | DARWIN_O_CREAT | DARWIN_O_TRUNC, mode);
}
