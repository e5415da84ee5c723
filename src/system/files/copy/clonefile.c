// Where the host cannot share blocks, a clone is a full copy, which only takes longer.
#include "system/descriptors/descriptors.h"
#include "system/files/copy/copy.h"
#include "system/files/place.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool path_from_directory(int directory, const char *path, char joined[DARWIN_PATH_MAX]) {
    bool stands_alone = directory == DARWIN_AT_FDCWD || path[0] == '/' || !path[0];
    if (!stands_alone && !descriptor_is_open(directory))
        return false;
    int length = stands_alone ? snprintf(joined, DARWIN_PATH_MAX, "%s", path)
                              : snprintf(joined, DARWIN_PATH_MAX, "%s/%s",
                                         link_to_descriptor(directory).path, path);
    if (length >= DARWIN_PATH_MAX)
        errno = DARWIN_ENAMETOOLONG;
    return length < DARWIN_PATH_MAX;
}

static int lookup_flags(unsigned flags) {
    return (flags & DARWIN_CLONE_NOFOLLOW ? DARWIN_AT_SYMLINK_NOFOLLOW : 0) |
           (flags & DARWIN_CLONE_NOFOLLOW_ANY ? DARWIN_AT_SYMLINK_NOFOLLOW_ANY : 0);
}

static int check_destination(int directory, const char *to, unsigned flags, int32_t device) {
    struct darwin_stat status;
    char parent[DARWIN_PATH_MAX];
    if (darwin_fstatat(directory, to, &status, lookup_flags(flags | DARWIN_CLONE_NOFOLLOW)) == 0)
        return darwin_fail(DARWIN_EEXIST);
    if (errno != DARWIN_ENOENT || !path_from_directory(directory, to, parent) ||
        darwin_stat(dirname(parent), &status) < 0)
        return -1;
    return status.st_dev == device ? 0 : darwin_fail(DARWIN_EXDEV);
}

int darwin_fclonefileat(int source, int directory, const char *to, unsigned flags) {
    struct darwin_stat status;
    char from_path[DARWIN_PATH_MAX], to_path[DARWIN_PATH_MAX];
    if (flags & ~(DARWIN_CLONE_NOFOLLOW | DARWIN_CLONE_NOOWNERCOPY | DARWIN_CLONE_ACL |
                  DARWIN_CLONE_NOFOLLOW_ANY))
        return darwin_fail(DARWIN_EINVAL);
    if (darwin_fstat(source, &status) < 0)
        return -1;
    if (!is_copyable(&status))
        return darwin_fail(DARWIN_EINVAL);
    if (status.st_nlink == 0)
        return darwin_fail(DARWIN_ENOTSUP);
    if (check_destination(directory, to, flags, status.st_dev) < 0 ||
        descriptor_path(source, from_path) < 0 || !path_from_directory(directory, to, to_path))
        return -1;

    struct copy_state state = {.leaves_owner = flags & DARWIN_CLONE_NOOWNERCOPY};
    unsigned how =
        DARWIN_COPYFILE_CLONE | (S_ISDIR(status.st_mode) ? DARWIN_COPYFILE_RECURSIVE : 0);
    if (darwin_copyfile(from_path, to_path, &state, how) == 0)
        return 0;
    // A clone is whole or absent, but one that already existed is not ours to remove.
    int error = errno;
    if (error != DARWIN_EEXIST)
        darwin_removefile(to_path, nullptr, REMOVE_RECURSIVELY);
    return darwin_fail(error);
}

int darwin_clonefileat(int from_directory, const char *from, int to_directory, const char *to,
                       unsigned flags) {
    int source = pin_file(from_directory, from, lookup_flags(flags));
    return source < 0 ? -1
                      : close_after(source, darwin_fclonefileat(source, to_directory, to, flags));
}

int darwin_clonefile(const char *from, const char *to, unsigned flags) {
    return darwin_clonefileat(DARWIN_AT_FDCWD, from, DARWIN_AT_FDCWD, to, flags);
}
