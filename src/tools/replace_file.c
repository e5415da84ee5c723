#include "tools/replace_file.h"

#include "loader/support/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool set_permissions(int fd, const struct stat *like) {
    if (!like) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(fd, 0644 & ~mask) == 0;
    }
    // A setuid bit must not pass to another owner.
    bool same_owner = fchown(fd, like->st_uid, like->st_gid) == 0;
    return fchmod(fd, like->st_mode & (same_owner ? ALLPERMS : ACCESSPERMS)) == 0;
}

bool replace_file(const char *path, struct bytes contents, const struct stat *like) {
    char temporary[PATH_MAX];
    errno = ENAMETOOLONG;
    int fd = path_join(temporary, whole(path), ".", "XXXXXX") ? mkstemp(temporary) : -1;
    if (fd < 0)
        return false;
    FILE *out = fdopen(fd, "w");
    bool written = out && fwrite(contents.start, contents.size, 1, out) == 1 && fflush(out) == 0 &&
                   set_permissions(fd, like) && fsync(fd) == 0 && rename(temporary, path) == 0;
    int cause = errno;
    if (!written)
        unlink(temporary);
    if (out)
        fclose(out);
    else
        close(fd);
    errno = cause;
    return written;
}
