#include "system/files/place.h"

#include "system/files/system_version.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_fits(const char *path) {
    if (!path || strnlen(path, DARWIN_PATH_MAX) < DARWIN_PATH_MAX)
        return true;
    errno = DARWIN_ENAMETOOLONG;
    return false;
}

// Portable programs try this link first, and would take the loader for themselves.
bool path_is_visible(const char *path) {
    if (path && strcmp(path, "/proc/self/exe") == 0) {
        errno = DARWIN_ENOENT;
        return false;
    }
    return path_fits(path);
}

// Leaves the lowest free number to a file that the program is opening.
static void hold_directory(struct place *place, int fd) {
    int higher = fcntl(fd, F_DUPFD_CLOEXEC, fd + 1);
    place->directory = higher < 0 ? fd : close_after(fd, higher);
    place->owns_directory = true;
}

static bool enter_directory(struct place *place, const char *name) {
    int next = openat(place->directory, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (next < 0) {
        char target;
        if (errno == ENOTDIR)
            errno = readlinkat(place->directory, name, &target, 1) < 0 ? ENOTDIR : ELOOP;
        leave_place(place, -1);
        return false;
    }
    leave_place(place, 0);
    hold_directory(place, next);
    return true;
}

// Opens each directory on the way, so that none can be swapped for a link behind our back.
static bool walk_without_links(struct place *place) {
    char name[DARWIN_PATH_MAX];
    while (true) {
        const char *rest = place->path;
        size_t length = *rest == '/' ? 1 : strcspn(rest, "/");
        const char *next = rest + length + strspn(rest + length, "/");
        if (!*next)
            return true;
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        if (!enter_directory(place, name))
            return false;
        place->path = next;
    }
}

// The link is an absolute path, so the directory serves only to close the file afterwards.
static bool find_made_up_file(struct place *place, int fd) {
    if (fd < 0)
        return false;
    hold_directory(place, fd);
    place->link = link_to_descriptor(place->directory);
    place->path = place->link.path;
    place->nofollow = 0;
    return true;
}

bool find_place(struct place *place, int directory, const char *path, int flags) {
    *place = (struct place){
        .directory = directory == DARWIN_AT_FDCWD ? AT_FDCWD : directory,
        .path = path,
        .nofollow = flags & NOFOLLOW_FLAGS ? AT_SYMLINK_NOFOLLOW : 0,
    };
    if (!path_is_visible(path))
        return false;
    if (path && strcmp(path, SYSTEM_VERSION_PATH) == 0)
        return find_made_up_file(place, open_system_version());
    return !(flags & DARWIN_AT_SYMLINK_NOFOLLOW_ANY) || !path || walk_without_links(place);
}

long leave_place(const struct place *place, long host_result) {
    if (place->owns_directory)
        close_after(place->directory, 0);
    return darwin_result(host_result);
}

int pin_file(int directory, const char *path, int flags) {
    struct place place;
    if (!find_place(&place, directory, path, flags))
        return -1;
    int host = O_PATH | O_CLOEXEC | (place.nofollow ? O_NOFOLLOW : 0);
    return leave_place(&place, openat(place.directory, place.path, host));
}
