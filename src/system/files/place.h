// Darwin's rules for paths, applied before the host sees one.
#pragma once

#include "system/core/errors.h"
#include "system/descriptors/host.h"
#include "system/files/files.h"

// The first two arguments of a host *at call.
struct place {
    int directory;
    const char *path;
    int nofollow; // the host's AT_SYMLINK_NOFOLLOW, or 0
    bool owns_directory;
    struct descriptor_link link; // holds the path of a file that we make up
};

// Heeds AT_SYMLINK_NOFOLLOW and AT_SYMLINK_NOFOLLOW_ANY in `flags`. If false, errno is set.
bool find_place(struct place *place, int directory, const char *path, int flags);

// Releases the place, and passes on the host call's result with Darwin's errno.
long leave_place(const struct place *place, long host_result);

// False, with errno set, for a path that is too long for Darwin.
bool path_fits(const char *path);

// The same, and false for a path that only the host should see.
bool path_is_visible(const char *path);

// A host O_PATH descriptor for the file, or -1 with Darwin's errno. `flags` is as for find_place.
int pin_file(int directory, const char *path, int flags);

enum { NOFOLLOW_FLAGS = DARWIN_AT_SYMLINK_NOFOLLOW | DARWIN_AT_SYMLINK_NOFOLLOW_ANY };
