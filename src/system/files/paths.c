// The working directory, and finding a file's absolute path.
#include "system/files/place.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int darwin_chdir(const char *path) { return path_fits(path) ? darwin_result(chdir(path)) : -1; }

// Given no buffer, Darwin ignores the size.
char *darwin_getcwd(char *buffer, size_t size) {
    return darwin_pointer_result(getcwd(buffer, buffer ? size : 0));
}

char *darwin_getwd(char *buffer) { return darwin_getcwd(buffer, DARWIN_PATH_MAX); }

// The host's would write up to its own, larger PATH_MAX.
char *darwin_realpath(const char *path, char *resolved) {
    char host[PATH_MAX];
    host[0] = '\0';
    if (!path_is_visible(path))
        return nullptr;
    bool found = darwin_pointer_result(realpath(path, host));
    if (!path_fits(host))
        return nullptr;
    // After a failure the caller's buffer names the component at fault.
    if (resolved)
        memcpy(resolved, host, strlen(host) + 1);
    if (!found)
        return nullptr;
    return resolved ? resolved : strdup(host);
}

int descriptor_path(int fd, char path[DARWIN_PATH_MAX]) {
    static const char removed[] = " (deleted)";
    char found[PATH_MAX + sizeof removed];
    ssize_t length = readlink(link_to_descriptor(fd).path, found, sizeof found - 1);
    struct stat status;
    if (length <= 0 || found[0] != '/' || fstat(fd, &status) < 0)
        return darwin_fail(DARWIN_EBADF);
    found[length] = '\0';
    ssize_t plain_length = length - (ssize_t)strlen(removed);
    if (status.st_nlink == 0 && plain_length > 0 && strcmp(found + plain_length, removed) == 0)
        found[plain_length] = '\0';
    if (!path_fits(found))
        return darwin_fail(DARWIN_ENOSPC);
    memcpy(path, found, strlen(found) + 1);
    return 0;
}
