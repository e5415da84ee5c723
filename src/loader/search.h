// Turns a library's name into an image: search.c lists the paths that dyld would try, in its order,
// and candidate.c tries each.
#pragma once

#include "loader/image.h"

enum request_kind { FOR_LOAD_COMMAND, FOR_INSERTION, FOR_DLOPEN };

struct request {
    const char *name;
    enum request_kind kind;
    const struct requester *requester;
    bool only_loaded; // RTLD_NOLOAD
    bool gave_up; // set if a Mac would have found it, so that even a weak link cannot do without
};

// Returns the image, mapping it if need be, but not its dependents. Otherwise the failure lists
// what was tried.
struct image *find_image(struct request *request);

// Replaces @executable_path or @loader_path. False if the path has neither, or may not use it.
bool expand_prefix(char result[static PATH_MAX], const char *path, const struct image *loader,
                   bool in_run_path);

// Scans the DYLD_VERSIONED_* directories for libraries that are newer than the usual ones.
[[nodiscard]] bool scan_versioned_paths();
void forget_versioned_paths();

// The file that stands in for an install name, or null.
const char *versioned_override(const char *install_name);
