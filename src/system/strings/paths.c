// libgen.h. Unlike the host's, these leave their argument alone.
#include "system/core/errors.h"

#include <string.h>

enum { MAX_PATH_SIZE = 1024 };

static char *copy_path(char *buffer, const char *start, size_t length) {
    if (length >= MAX_PATH_SIZE) {
        errno = DARWIN_ENAMETOOLONG;
        return nullptr;
    }
    memmove(buffer, start, length);
    buffer[length] = '\0';
    return buffer;
}

// Keeps the slash that is the root.
static size_t without_last_slashes(const char *path, size_t length) {
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length;
}

static size_t without_last_name(const char *path, size_t length) {
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

char *darwin_basename_r(const char *path, char *buffer) {
    if (!path || !*path)
        return copy_path(buffer, ".", 1);
    size_t end = without_last_slashes(path, strlen(path));
    size_t start = end == 1 ? 0 : without_last_name(path, end);
    return copy_path(buffer, path + start, end - start);
}

char *darwin_dirname_r(const char *path, char *buffer) {
    size_t end = path ? without_last_name(path, without_last_slashes(path, strlen(path))) : 0;
    return end ? copy_path(buffer, path, without_last_slashes(path, end))
               : copy_path(buffer, ".", 1);
}

char *darwin_basename(const char *path) {
    static char buffer[MAX_PATH_SIZE];
    return darwin_basename_r(path, buffer);
}

char *darwin_dirname(const char *path) {
    static char buffer[MAX_PATH_SIZE];
    return darwin_dirname_r(path, buffer);
}
