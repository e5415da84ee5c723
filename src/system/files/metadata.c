#include "system/files/metadata.h"

#include "system/core/translate.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

// Linux has one immutable and one append-only flag, where Darwin has the user's and the system's.
static const struct translation file_flags[] = {
    {DARWIN_UF_NODUMP, FS_NODUMP_FL}, {DARWIN_UF_IMMUTABLE, FS_IMMUTABLE_FL},
    {DARWIN_UF_APPEND, FS_APPEND_FL}, {DARWIN_SF_IMMUTABLE, FS_IMMUTABLE_FL},
    {DARWIN_SF_APPEND, FS_APPEND_FL},
};

uint32_t file_flags_to_darwin(uint64_t host) {
    return (uint32_t)flags_to_darwin(TABLE(file_flags), (long)host);
}

// O_SYMLINK and O_SEARCH give O_PATH descriptors, which Linux takes only through their links.
static bool refused_as_path_only(int fd) { return errno == EBADF && fcntl(fd, F_GETFD) >= 0; }

static int set_inode_flags(int fd, int wanted) {
    int flags;
    if (ioctl(fd, FS_IOC_GETFLAGS, &flags) < 0)
        return -1;
    flags = (flags & ~(FS_NODUMP_FL | FS_IMMUTABLE_FL | FS_APPEND_FL)) | wanted;
    return ioctl(fd, FS_IOC_SETFLAGS, &flags);
}

int darwin_fchflags(int fd, uint32_t flags) {
    struct darwin_stat status;
    if (darwin_fstat(fd, &status) < 0)
        return -1;
    if (status.st_flags == flags)
        return 0;
    long wanted;
    bool can_have_flags = S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
    if (!flags_to_host(TABLE(file_flags), flags, &wanted) || !can_have_flags)
        return darwin_fail(DARWIN_ENOTSUP);
    int result = set_inode_flags(fd, (int)wanted);
    // A last resort, since closing the file again releases the program's locks on it.
    if (result < 0 && refused_as_path_only(fd)) {
        int reopened = open(link_to_descriptor(fd).path, O_RDONLY | O_CLOEXEC);
        result = reopened < 0 ? -1 : close_after(reopened, set_inode_flags(reopened, (int)wanted));
    }
    return result < 0 && errno == ENOTTY ? darwin_fail(DARWIN_ENOTSUP) : darwin_result(result);
}

static int change_flags(const char *path, uint32_t flags, int lookup) {
    int fd = pin_file(DARWIN_AT_FDCWD, path, lookup);
    return fd < 0 ? -1 : close_after(fd, darwin_fchflags(fd, flags));
}

int darwin_chflags(const char *path, uint32_t flags) { return change_flags(path, flags, 0); }

int darwin_lchflags(const char *path, uint32_t flags) {
    return change_flags(path, flags, DARWIN_AT_SYMLINK_NOFOLLOW);
}

int darwin_fchmod(int fd, int mode) {
    int result = fchmod(fd, mode & ALLPERMS);
    if (result < 0 && refused_as_path_only(fd))
        result = chmod(link_to_descriptor(fd).path, mode & ALLPERMS);
    return darwin_result(result);
}

static bool is_link(const struct place *place) {
    struct stat status;
    return fstatat(place->directory, place->path, &status, place->nofollow) == 0 &&
           S_ISLNK(status.st_mode);
}

int darwin_fchmodat(int directory, const char *path, int mode, int flags) {
    struct place place;
    if (flags & ~NOFOLLOW_FLAGS)
        return darwin_fail(DARWIN_EINVAL);
    if (!find_place(&place, directory, path, flags))
        return -1;
    mode &= ALLPERMS;
    int result = fchmodat(place.directory, place.path, mode, place.nofollow);
    // Every link has this mode already, and programs that copy a link set it again.
    if (result < 0 && errno == EOPNOTSUPP && mode == ACCESSPERMS && is_link(&place))
        result = 0;
    return leave_place(&place, result);
}

int darwin_chmod(const char *path, int mode) {
    return darwin_fchmodat(DARWIN_AT_FDCWD, path, mode, 0);
}

int darwin_lchmod(const char *path, int mode) {
    return darwin_fchmodat(DARWIN_AT_FDCWD, path, mode, DARWIN_AT_SYMLINK_NOFOLLOW);
}

int darwin_fchown(int fd, uint32_t owner, uint32_t group) {
    if (fd < 0)
        return darwin_fail(DARWIN_EBADF);
    return darwin_result(fchownat(fd, "", owner, group, AT_EMPTY_PATH));
}

int darwin_fchownat(int directory, const char *path, uid_t owner, gid_t group, int flags) {
    struct place place;
    if (flags & ~NOFOLLOW_FLAGS)
        return darwin_fail(DARWIN_EINVAL);
    if (!find_place(&place, directory, path, flags))
        return -1;
    return leave_place(&place, fchownat(place.directory, place.path, owner, group, place.nofollow));
}

int darwin_chown(const char *path, uid_t owner, gid_t group) {
    return darwin_fchownat(DARWIN_AT_FDCWD, path, owner, group, 0);
}

int darwin_lchown(const char *path, uid_t owner, gid_t group) {
    return darwin_fchownat(DARWIN_AT_FDCWD, path, owner, group, DARWIN_AT_SYMLINK_NOFOLLOW);
}

static const struct timespec *times_to_host(const struct darwin_timespec times[2],
                                            struct timespec host[2]) {
    static const struct translation special[] = {SAME_NAME(UTIME_NOW), SAME_NAME(UTIME_OMIT)};
    if (!times)
        return nullptr;
    for (int i = 0; i < 2; i++) {
        host[i].tv_sec = times[i].tv_sec;
        host[i].tv_nsec = value_to_host(TABLE(special), times[i].tv_nsec, times[i].tv_nsec);
    }
    return host;
}

int darwin_futimens(int fd, const struct darwin_timespec times[2]) {
    struct timespec host[2];
    int result = futimens(fd, times_to_host(times, host));
    if (result < 0 && refused_as_path_only(fd))
        result = utimensat(AT_FDCWD, link_to_descriptor(fd).path, times_to_host(times, host), 0);
    return darwin_result(result);
}

int darwin_utimensat(int directory, const char *path, const struct darwin_timespec times[2],
                     int flags) {
    struct place place;
    if (flags & ~NOFOLLOW_FLAGS)
        return darwin_fail(DARWIN_EINVAL);
    if (!find_place(&place, directory, path, flags))
        return -1;
    struct timespec host[2];
    return leave_place(
        &place, utimensat(place.directory, place.path, times_to_host(times, host), place.nofollow));
}

static const struct darwin_timespec *in_nanoseconds(const struct darwin_timeval times[2],
                                                    struct darwin_timespec exact[2]) {
    if (!times)
        return nullptr;
    for (int i = 0; i < 2; i++)
        exact[i] = (struct darwin_timespec){times[i].tv_sec, times[i].tv_usec * 1000L};
    return exact;
}

int darwin_futimes(int fd, const struct darwin_timeval times[2]) {
    struct darwin_timespec exact[2];
    return darwin_futimens(fd, in_nanoseconds(times, exact));
}

int darwin_utimes(const char *path, const struct darwin_timeval times[2]) {
    struct darwin_timespec exact[2];
    return darwin_utimensat(DARWIN_AT_FDCWD, path, in_nanoseconds(times, exact), 0);
}

int darwin_lutimes(const char *path, const struct darwin_timeval times[2]) {
    struct darwin_timespec exact[2];
    return darwin_utimensat(DARWIN_AT_FDCWD, path, in_nanoseconds(times, exact),
                            DARWIN_AT_SYMLINK_NOFOLLOW);
}

int darwin_utime(const char *path, const struct utimbuf *times) {
    return path_fits(path) ? darwin_result(utime(path, times)) : -1;
}

int darwin_truncate(const char *path, off_t length) {
    return path_fits(path) ? darwin_result(truncate(path, length)) : -1;
}
