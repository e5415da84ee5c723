#include "frameworks/core_foundation/paths.h"

#include "frameworks/core_foundation/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool path_is_within(const char *path, const char *folder) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

char *path_in_folder(const char *folder, const char *name) {
    char *path = cf_resize(nullptr, strlen(folder) + strlen(name) + 2, 1);
    sprintf(path, "%s/%s", folder[1] ? folder : "", name);
    return path;
}

char *path_canonical(char *path) {
    char *resolved = realpath(*path ? path : "/", nullptr), *slash = strrchr(path, '/');
    if (resolved || strcmp(path, ".") == 0)
        return resolved;
    if (slash)
        *slash = '\0';
    const char *name = slash ? slash + 1 : path;
    char *folder = path_canonical(slash ? path : (char[]){"."});
    if (!folder || !*name)
        return folder;
    resolved = path_in_folder(folder, name);
    free(folder);
    return resolved;
}
