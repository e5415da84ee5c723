#include "tools/replace_file.h"

#include "loader/support/paths.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// It lies beside the file, whose own name may leave no room for a suffix.
static int create_temporary(char name[static PATH_MAX], const char *path) {
    static const char suffix[] = ".XXXXXX";
    const char *leaf = path_leaf(path);
    struct piece stem = {path, (size_t)(leaf - path) + strnlen(leaf, NAME_MAX - strlen(suffix))};
    errno = ENAMETOOLONG;
    return path_join(name, stem, "", suffix) ? mkstemp(name) : -1;
}

static bool write_all(int fd, struct bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t written = write(fd, contents.start + done, contents.size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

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

static bool write_and_rename(const char *path, struct bytes contents, const struct stat *like) {
    char temporary[PATH_MAX];
    int fd = create_temporary(temporary, path);
    if (fd < 0)
        return false;
    bool replaced = write_all(fd, contents) && set_permissions(fd, like) && fsync(fd) == 0 &&
                    rename(temporary, path) == 0;
    int cause = errno;
    if (!replaced)
        unlink(temporary);
    close(fd);
    errno = cause;
    return replaced;
}

// A signal would leave the temporary file behind, so it has to wait.
bool replace_file(const char *path, struct bytes contents, const struct stat *like) {
    sigset_t all, previous;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN); // the write then fails, and the tool can say why
    sigprocmask(SIG_BLOCK, &all, &previous);
    bool replaced = write_and_rename(path, contents, like);
    sigprocmask(SIG_SETMASK, &previous, nullptr);
    return replaced;
}
