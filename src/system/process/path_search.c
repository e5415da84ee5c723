// Also part of the exec shim.
#include "system/process/path_search.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int check_executable(const char *path) {
    struct stat status;
    // Not stat(), which a C library older than glibc 2.33 does not export.
    if (syscall(SYS_newfstatat, AT_FDCWD, path, &status, 0) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return EACCES;
    // Any other error, such as an old seccomp filter's, says nothing about the file.
    return faccessat(AT_FDCWD, path, X_OK, AT_EACCESS) != 0 && errno == EACCES ? EACCES : 0;
}

// An empty folder is the current one.
static bool join(char path[PATH_MAX], const char *folder, size_t length, const char *name) {
    if (length + strlen(name) + sizeof "/" > PATH_MAX)
        return false;
    char *end = mempcpy(path, folder, length);
    if (length > 0)
        *end++ = '/';
    memcpy(end, name, strlen(name) + 1);
    return true;
}

int search_path(const char *name, const char *folders, char found[PATH_MAX]) {
    if (strchr(name, '/'))
        return join(found, "", 0, name) ? 0 : ENAMETOOLONG;
    if (!*name)
        return ENOENT;
    int error = ENOENT;
    for (const char *folder = folders ? folders : "/usr/bin:/bin";; folder++) {
        size_t length = strcspn(folder, ":");
        if (join(found, folder, length, name)) {
            int refusal = check_executable(found);
            if (refusal == 0)
                return 0;
            if (refusal == EACCES && access(found, F_OK) == 0)
                error = EACCES;
        }
        folder += length;
        if (!*folder)
            return error;
    }
}
