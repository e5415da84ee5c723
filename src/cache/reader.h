// A mapped shared cache, read without trusting it.
#pragma once

#include "cache/format.h"
#include "macho/file.h"
#include "macho/fixups.h"

struct cache {
    const struct cache_header *header;
    struct bytes tables;
    const struct cache_image *images;
    const uint32_t *by_file;
    uint32_t image_count;
};

// Checks a copy of the header, before the file is mapped.
[[nodiscard]] bool cache_check_header(const struct cache_header *header, uint64_t file_size,
                                      uint32_t cpu_type, struct macho_error *error);

// Takes a mapping of a file whose header has passed that check.
struct cache cache_attach(const void *start);

// All below needs this to have passed.
[[nodiscard]] bool cache_check_records(const struct cache *cache, struct macho_error *error);

// These return null if there is no such image. The first matches by device and inode alone.
const struct cache_image *cache_image_of_file(const struct cache *cache,
                                              struct file_identity identity);
const struct cache_image *cache_system_image(const struct cache *cache, const char *install_name);

// Empty if it is damaged.
const char *cache_image_path(const struct cache *cache, const struct cache_image *image);

// Checks the record and parses the image. The functions below need this to have passed.
[[nodiscard]] bool cache_parse_image(const struct cache *cache, const struct cache_image *image,
                                     struct macho *macho, struct macho_error *error);

// The image that a library ordinal, less one, was bound to; null if that was not in the cache.
const struct cache_image *cache_link(const struct cache *cache, const struct cache_image *image,
                                     uint32_t link);

// Like macho_visit_fixups, for one of an image's two lists.
[[nodiscard]] bool cache_visit_fixups(const struct cache *cache, const struct cache_image *image,
                                      bool only_open, const struct macho *macho,
                                      struct macho_fixup_visitor *visitor,
                                      struct macho_error *error);

// A cache's UUID is a digest of the rest of it.
void cache_digest(struct bytes file, uint8_t uuid[static 16]);

void cache_magic(uint32_t cpu_type, char magic[static 16]);
