// The stat family. It uses statx, the only call that gives a file's birth time and flags.
#include "host_call.h"
#include "system/descriptors/descriptors.h"
#include "system/files/metadata.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>

dev_t device_to_host(int32_t device) {
    uint32_t bits = (uint32_t)device;
    return makedev(bits >> 24 | (bits >> 20 & 0xf) << 7, bits & 0xfffff);
}

static struct darwin_timespec time_to_darwin(struct statx_timestamp time) {
    return (struct darwin_timespec){time.tv_sec, time.tv_nsec};
}

static void status_to_darwin(const struct statx *host, struct darwin_stat *status) {
    *status = (struct darwin_stat){
        .st_dev = device_to_darwin(host->stx_dev_major, host->stx_dev_minor),
        .st_mode = host->stx_mode,
        .st_nlink = host->stx_nlink < UINT16_MAX ? host->stx_nlink : UINT16_MAX,
        .st_ino = host->stx_ino,
        .st_uid = host->stx_uid,
        .st_gid = host->stx_gid,
        .st_rdev = device_to_darwin(host->stx_rdev_major, host->stx_rdev_minor),
        .st_atimespec = time_to_darwin(host->stx_atime),
        .st_mtimespec = time_to_darwin(host->stx_mtime),
        .st_ctimespec = time_to_darwin(host->stx_ctime),
        .st_size = (int64_t)host->stx_size,
        .st_blocks = (int64_t)host->stx_blocks,
        .st_blksize = (int32_t)host->stx_blksize,
        .st_flags = host->stx_attributes ? file_flags_to_darwin(host->stx_attributes) : 0,
    };
    if (!(host->stx_mask & STATX_BTIME))
        return;
    // On Darwin, setting the modification time back takes the birth time with it.
    bool set_back = host->stx_mtime.tv_sec < host->stx_btime.tv_sec;
    status->st_birthtimespec = time_to_darwin(set_back ? host->stx_mtime : host->stx_btime);
}

static inline int host_status(int directory, const char *path, int flags,
                              struct darwin_stat *status) {
    struct statx host;
    long result = host_call(SYS_statx, directory, (long)path, flags | AT_NO_AUTOMOUNT,
                            STATX_BASIC_STATS | STATX_BTIME, (long)&host);
    if (result < 0 || !status) {
        errno = result < 0 ? (int)-result : EFAULT;
        return -1;
    }
    status_to_darwin(&host, status);
    return 0;
}

int darwin_fstat(int fd, struct darwin_stat *status) {
    if (descriptor_visible(fd) < 0)
        return darwin_fail(DARWIN_EBADF);
    if (host_status(fd, "", AT_EMPTY_PATH, status) < 0)
        return darwin_fail_from_host();
    int waiting;
    if (S_ISFIFO(status->st_mode) && ioctl(fd, FIONREAD, &waiting) == 0)
        status->st_size = waiting;
    return 0;
}

int darwin_fstatat(int directory, const char *path, struct darwin_stat *status, int flags) {
    if (flags & ~(NOFOLLOW_FLAGS | DARWIN_AT_REALDEV | DARWIN_AT_FDONLY))
        return darwin_fail(DARWIN_EINVAL);
    if (flags & DARWIN_AT_FDONLY)
        return darwin_fstat(directory, status);
    struct place place;
    if (!find_place(&place, directory, path, flags))
        return -1;
    return leave_place(&place, host_status(place.directory, place.path, place.nofollow, status));
}

int darwin_stat(const char *path, struct darwin_stat *status) {
    return darwin_fstatat(DARWIN_AT_FDCWD, path, status, 0);
}

int darwin_lstat(const char *path, struct darwin_stat *status) {
    return darwin_fstatat(DARWIN_AT_FDCWD, path, status, DARWIN_AT_SYMLINK_NOFOLLOW);
}
