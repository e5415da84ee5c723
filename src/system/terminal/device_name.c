#include "system/files/directory.h"

#include <stdio.h>
#include <sys/stat.h>

static bool find_device(const char *folder, int32_t device, int type, char *name, size_t size) {
    char path[sizeof "/dev/pts/"];
    snprintf(path, sizeof path, "/dev/%s", folder);
    struct directory_stream *stream = darwin_opendir(path);
    if (!stream)
        return false;
    struct darwin_stat status;
    const struct darwin_dirent *entry;
    while ((entry = darwin_readdir(stream)))
        if (darwin_fstatat(stream->reader.fd, entry->d_name, &status, DARWIN_AT_SYMLINK_NOFOLLOW) ==
                0 &&
            status.st_rdev == device && (status.st_mode & S_IFMT) == type)
            break;
    bool found = entry && (size_t)snprintf(name, size, "%s%s", folder, entry->d_name) < size;
    darwin_closedir(stream);
    return found;
}

char *darwin_devname_r(int32_t device, int type, char *name, int size) {
    bool found = size > 0 && (find_device("pts/", device, type, name, size) ||
                              find_device("", device, type, name, size));
    return found ? name : nullptr;
}

char *darwin_devname(int32_t device, int type) {
    static char name[256];
    return darwin_devname_r(device, type, name, sizeof name);
}
