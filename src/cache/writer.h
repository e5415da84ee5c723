// Builds a shared cache in memory. It is for a tool: running out of memory ends the process.
#pragma once

#include "cache/format.h"
#include "macho/file.h"
#include "macho/fixups.h"

// File offsets have 32 bits, and the tables need room too.
constexpr uint64_t CACHE_MAX_IMAGE_BYTES = UINT64_C(3) << 30;

struct growing_bytes {
    uint8_t *start;
    size_t size, capacity;
};

// Returns the offset of `size` new bytes at the given alignment: zeros if `bytes` is null.
size_t append_bytes(struct growing_bytes *to, const void *bytes, size_t size, size_t alignment);

struct cache_writer {
    struct macho_arch arch;
    uint64_t base;
    struct growing_bytes file, records;
    struct growing_bytes hot, cold; // tables that a launch reads, and those that it seldom does
};

// Imports and fixups, as they are gathered for one of an image's lists.
struct fixup_list {
    struct macho_import *imports;
    struct cache_fixup *fixups;
    size_t import_count, fixup_count;
};

void cache_writer_start(struct cache_writer *writer, struct macho_arch arch, uint64_t base);

static inline uint32_t cache_writer_count(const struct cache_writer *writer) {
    return (uint32_t)(writer->records.size / sizeof(struct cache_image));
}

// Good until the next image is added.
static inline struct cache_image *cache_writer_record(struct cache_writer *writer,
                                                      uint32_t number) {
    return (struct cache_image *)writer->records.start + number;
}

// Copies a mapped image in, and returns its number. System libraries go first.
uint32_t cache_writer_add_image(struct cache_writer *writer, const struct macho *macho,
                                const char *path, struct file_identity identity, bool is_system);

void cache_writer_set_binding(struct cache_writer *writer, uint32_t number, const uint32_t *links,
                              size_t link_count, const struct fixup_list *open,
                              const struct fixup_list *all);

void cache_writer_set_exports(struct cache_writer *writer, uint32_t number, struct bytes index);

// Leaves the whole file in `writer->file`. False if it would pass 4 GiB.
[[nodiscard]] bool cache_writer_finish(struct cache_writer *writer, bool keeps_base,
                                       const uint8_t system_uuid[16]);
