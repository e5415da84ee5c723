// Making, removing and following names in the file system.
#include "system/core/translate.h"
#include "system/files/place.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int darwin_mkdirat(int directory, const char *path, int mode) {
    struct place place;
    if (!find_place(&place, directory, path, 0))
        return -1;
    return leave_place(&place, mkdirat(place.directory, place.path, mode & ACCESSPERMS));
}

int darwin_mkdir(const char *path, int mode) { return darwin_mkdirat(DARWIN_AT_FDCWD, path, mode); }

// Returns an error number. Directories on the way are open to all, less the umask.
int darwin_mkpathat_np(int directory, const char *path, int mode) {
    if (darwin_mkdirat(directory, path, mode) == 0)
        return 0;
    if (errno == DARWIN_ENOENT && *path) {
        char parent[DARWIN_PATH_MAX];
        for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
            if (!slash[strspn(slash, "/")])
                break;
            snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
            if (darwin_mkdirat(directory, parent, ACCESSPERMS) < 0 && errno != DARWIN_EEXIST)
                return errno;
        }
        if (darwin_mkdirat(directory, path, mode) == 0)
            return 0;
    }
    if (errno != DARWIN_EEXIST)
        return errno;
    struct darwin_stat status;
    bool is_directory = darwin_fstatat(directory, path, &status, 0) == 0 && S_ISDIR(status.st_mode);
    return is_directory ? DARWIN_EEXIST : DARWIN_ENOTDIR;
}

int darwin_mkpath_np(const char *path, int mode) {
    return darwin_mkpathat_np(DARWIN_AT_FDCWD, path, mode);
}

int darwin_mknodat(int directory, const char *path, int mode, int32_t device) {
    if (!S_ISFIFO(mode) && !S_ISCHR(mode) && !S_ISBLK(mode))
        return darwin_fail(geteuid() == 0 ? DARWIN_EINVAL : DARWIN_EPERM);
    struct place place;
    if (!find_place(&place, directory, path, 0))
        return -1;
    return leave_place(&place, mknodat(place.directory, place.path, mode, device_to_host(device)));
}

int darwin_mknod(const char *path, int mode, int32_t device) {
    return darwin_mknodat(DARWIN_AT_FDCWD, path, mode, device);
}

int darwin_mkfifoat(int directory, const char *path, int mode) {
    return darwin_mknodat(directory, path, S_IFIFO | (mode & ALLPERMS), 0);
}

int darwin_mkfifo(const char *path, int mode) {
    return darwin_mkfifoat(DARWIN_AT_FDCWD, path, mode);
}

int darwin_unlinkat(int directory, const char *path, int flags) {
    if (flags & ~(DARWIN_AT_REMOVEDIR | DARWIN_AT_SYMLINK_NOFOLLOW_ANY))
        return darwin_fail(DARWIN_EINVAL);
    struct place place;
    if (!find_place(&place, directory, path, flags))
        return -1;
    int host = flags & DARWIN_AT_REMOVEDIR ? AT_REMOVEDIR : 0;
    int result = leave_place(&place, unlinkat(place.directory, place.path, host));
    return result < 0 && errno == DARWIN_EISDIR ? darwin_fail(DARWIN_EPERM) : result;
}

int darwin_unlink(const char *path) { return darwin_unlinkat(DARWIN_AT_FDCWD, path, 0); }

int darwin_rmdir(const char *path) {
    return darwin_unlinkat(DARWIN_AT_FDCWD, path, DARWIN_AT_REMOVEDIR);
}

static bool find_both(struct place places[2], int from_directory, const char *from,
                      int to_directory, const char *to, int flags) {
    if (!find_place(&places[0], from_directory, from, flags))
        return false;
    if (find_place(&places[1], to_directory, to, flags))
        return true;
    leave_place(&places[0], 0);
    return false;
}

static int leave_both(const struct place places[2], int host_result) {
    leave_place(&places[0], 0);
    return leave_place(&places[1], host_result);
}

int darwin_linkat(int from_directory, const char *from, int to_directory, const char *to,
                  int flags) {
    if (flags & ~(DARWIN_AT_SYMLINK_FOLLOW | DARWIN_AT_SYMLINK_NOFOLLOW_ANY))
        return darwin_fail(DARWIN_EINVAL);
    struct place at[2];
    if (!find_both(at, from_directory, from, to_directory, to, flags))
        return -1;
    int host = flags == DARWIN_AT_SYMLINK_FOLLOW ? AT_SYMLINK_FOLLOW : 0;
    return leave_both(at, linkat(at[0].directory, at[0].path, at[1].directory, at[1].path, host));
}

// Unlike Linux's, it follows a symbolic link.
int darwin_link(const char *from, const char *to) {
    return darwin_linkat(DARWIN_AT_FDCWD, from, DARWIN_AT_FDCWD, to, DARWIN_AT_SYMLINK_FOLLOW);
}

int darwin_renameatx_np(int from_directory, const char *from, int to_directory, const char *to,
                        unsigned flags) {
    static const struct translation rename_flags[] = {{DARWIN_RENAME_SWAP, RENAME_EXCHANGE},
                                                      {DARWIN_RENAME_EXCL, RENAME_NOREPLACE},
                                                      {DARWIN_RENAME_NOFOLLOW_ANY, 0}};
    long host;
    if (!flags_to_host(TABLE(rename_flags), flags, &host))
        return darwin_fail(flags & DARWIN_RENAME_SECLUDE ? DARWIN_ENOTSUP : DARWIN_EINVAL);
    struct place at[2];
    int lookup = flags & DARWIN_RENAME_NOFOLLOW_ANY ? DARWIN_AT_SYMLINK_NOFOLLOW_ANY : 0;
    if (!find_both(at, from_directory, from, to_directory, to, lookup))
        return -1;
    return leave_both(at,
                      renameat2(at[0].directory, at[0].path, at[1].directory, at[1].path, host));
}

int darwin_renameat(int from_directory, const char *from, int to_directory, const char *to) {
    return darwin_renameatx_np(from_directory, from, to_directory, to, 0);
}

int darwin_renamex_np(const char *from, const char *to, unsigned flags) {
    return darwin_renameatx_np(DARWIN_AT_FDCWD, from, DARWIN_AT_FDCWD, to, flags);
}

int darwin_rename(const char *from, const char *to) { return darwin_renamex_np(from, to, 0); }

int darwin_symlinkat(const char *target, int directory, const char *path) {
    struct place place;
    if (!path_fits(target) || !find_place(&place, directory, path, 0))
        return -1;
    return leave_place(&place, symlinkat(target, place.directory, place.path));
}

int darwin_symlink(const char *target, const char *path) {
    return darwin_symlinkat(target, DARWIN_AT_FDCWD, path);
}

ssize_t darwin_readlinkat(int directory, const char *path, char *target, size_t size) {
    if (size > INT_MAX)
        return darwin_fail(DARWIN_EINVAL);
    struct place place;
    if (!find_place(&place, directory, path, 0))
        return -1;
    return leave_place(&place, readlinkat(place.directory, place.path, target, size));
}

ssize_t darwin_readlink(const char *path, char *target, size_t size) {
    return darwin_readlinkat(DARWIN_AT_FDCWD, path, target, size);
}

ssize_t darwin_freadlink(int fd, char *target, size_t size) {
    ssize_t length = darwin_readlinkat(fd, "", target, size);
    return length < 0 && errno == DARWIN_ENOENT ? darwin_fail(DARWIN_EINVAL) : length;
}
