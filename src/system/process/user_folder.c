#include "system/process/user_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool others_may_write(const struct stat *status) {
    return status->st_mode & (S_IWGRP | S_IWOTH);
}

// Whether only this user and the owner of "/", who is root outside a user namespace, can rename
// this folder, those above it, or what this user puts in it. The path has no links.
static bool is_protected(char *path) {
    struct stat top, status;
    if (stat("/", &top) != 0)
        return false;
    for (char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        char separator = *end;
        *end = '\0';
        bool exists = lstat(path, &status) == 0;
        *end = separator;
        if (!exists || (status.st_uid != geteuid() && status.st_uid != top.st_uid) ||
            (others_may_write(&status) && !(status.st_mode & S_ISVTX)))
            return false;
    }
    return true;
}

bool make_private_subfolder(char path[PATH_MAX], const char *name) {
    size_t length = strlen(path), room = PATH_MAX - length;
    if ((size_t)snprintf(path + length, room, "/%s", name) >= room)
        return false;
    struct stat status;
    (void)mkdir(path, S_IRWXU);
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !others_may_write(&status);
}

static bool enter(char path[PATH_MAX], const char *base) {
    return base && *base == '/' && realpath(base, path) && is_protected(path);
}

bool user_folder(enum user_folder kind, char path[PATH_MAX]) {
    if (kind == USER_FOLDER_TEMPORARY) {
        char name[32];
        snprintf(name, sizeof name, "mydyld-%u", geteuid());
        return (enter(path, "/tmp") || enter(path, getenv("TMPDIR"))) &&
               make_private_subfolder(path, name);
    }
    const char *cache = getenv("XDG_CACHE_HOME");
    bool has_cache = cache ? enter(path, cache)
                           : enter(path, getenv("HOME")) && make_private_subfolder(path, ".cache");
    return has_cache && make_private_subfolder(path, "mydyld");
}
