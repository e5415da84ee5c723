// Where shared caches are kept, and whether one may be used.
#pragma once

#include "cache/reader.h"

#include <limits.h>

struct mapped_cache {
    struct cache cache; // its header is null if none is mapped
    const char *path;
    struct macho_error why_not;
};

// Each is false if there is no such place.
bool cache_path_in(char path[static PATH_MAX], const char *directory);
bool user_cache_directory(char directory[static PATH_MAX]);

// The cache of system libraries that comes with mydyld is in lib/mydyld, beside the executable or
// one folder up.
void map_system_cache(struct mapped_cache *mapped);
bool read_system_cache_uuid(uint8_t uuid[static 16]);

// Maps the file if it is whole, ours, and beyond other users' reach.
void map_cache_file(struct mapped_cache *mapped, const char *path);
