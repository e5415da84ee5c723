// Takes images from the shared caches. The search for a library is the same with a cache as
// without; a cache only supplies the file that the search has found, and only while that file is
// unchanged.
#pragma once

#include "loader/cache_files.h"
#include "loader/image.h"

// Maps the user's cache, unless the program could have no use for it.
void map_shared_cache(const struct image_file *program);

bool user_cache_is_in_use();

// The cache that supplies a system library, or with null the usual ones. It is mapped on first use.
const struct mapped_cache *system_library_cache(const char *install_name);

// What a cache holds for a library. `record` is null if it has nothing usable.
struct cached_copy {
    const struct cache *cache;
    const struct cache_image *record;
    struct macho macho;
};

void find_cached_file(const struct image_file *file, struct cached_copy *copy);
void find_cached_system_library(const char *install_name, struct cached_copy *copy);

// The last step of both: readies and parses the image that `cache` and `record` name.
void open_cached_copy(struct cached_copy *copy);

struct image *image_add_cached(const struct cached_copy *copy, const char *path);

// Decides whether the pointers in a cached image are right as they stand, and gives its segments
// their protections.
[[nodiscard]] bool prepare_cached_image(struct image *image);

// Visits the fixups that an image needs, whether it is cached or not.
[[nodiscard]] bool image_visit_fixups(const struct image *image,
                                      struct macho_fixup_visitor *visitor,
                                      struct macho_error *error);

// Sums up which images take part in weak-definition coalescing, their order, and which are cached.
// It is never 0.
uint64_t coalescing_digest(bool (*is_cached)(const struct image *));
