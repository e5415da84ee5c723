// The shared cache file. It starts with Apple's header, mapping and image tables, so that other
// tools can read it. The loader uses only the tables that follow `struct cache_contents`.
//
// The file is mapped as one piece, so an offset in it is also an offset from its base address. Each
// image lies whole and unedited, apart from its pointers being bound, exactly as it would in
// memory.
#pragma once

#include "macho/format.h"

#include <stddef.h>

struct apple_cache_header {
    char magic[16];
    uint32_t mapping_offset, mapping_count;
    uint8_t unused1[0x58 - 0x18];
    uint8_t uuid[16];
    uint8_t unused2[0xe0 - 0x68];
    uint64_t region_start, region_size, maximum_slide;
    uint8_t unused3[0x1c0 - 0xf8];
    uint32_t images_offset, image_count;
};

struct apple_cache_mapping {
    uint64_t address, size, file_offset;
    uint32_t maxprot, initprot;
};

struct apple_cache_image {
    uint64_t address, modified, inode;
    uint32_t path_offset, pad;
};

// Any change to a file changes `changed`, which unlike `modified` cannot be set back.
struct file_identity {
    uint64_t device, inode, size;
    int64_t modified, changed; // nanoseconds
};

// Orders files by which file they are, whatever their contents.
static inline int compare_files(struct file_identity a, struct file_identity b) {
    return a.inode != b.inode ? (a.inode > b.inode) - (a.inode < b.inode)
                              : (a.device > b.device) - (a.device < b.device);
}

// A cache is only used by the release that wrote it. Change the number with any structure here.
#define CACHE_PRODUCER "mydyld " MYDYLD_VERSION " format 4"

struct cache_contents {
    char producer[32];
    uint32_t cpu_type, cpu_subtype;
    uint32_t keeps_base;       // a user's cache may; one that ships always slides
    uint32_t tables_offset;    // what the ranges in `struct cache_image` count from
    struct file_range records; // `struct cache_image`s
    struct file_range by_file; // their numbers as uint32_t, sorted by inode
    uint8_t system_uuid[16];   // of the cache from which the system libraries were copied
};

struct cache_header {
    struct apple_cache_header apple;
    struct apple_cache_mapping mapping;
    struct cache_contents contents;
};

struct cache_import {
    uint32_t name, length; // in the tables
    int32_t ordinal;
    uint32_t flags;
    int64_t addend;
};

constexpr uint32_t CACHE_REBASE = UINT32_MAX;
constexpr uint32_t CACHE_NOT_CACHED = UINT32_MAX;

struct cache_fixup {
    uint32_t place;
    uint32_t import;  // or CACHE_REBASE
    uint64_t operand; // a bind's addend, or a rebase's target
};

struct cache_fixups {
    struct file_range imports, fixups;
};

// Linux maps this much around each page that a read faults on.
enum { CACHE_IMAGE_ALIGNMENT = 64 << 10 };

struct cache_image {
    struct file_identity identity; // zeros for a system library
    uint32_t offset, span;
    struct file_range data; // from the image's first writable segment to the end of its last
    struct file_range path;
    struct file_range links;   // per ordinal, as uint32_t: the image that it was bound to
    struct file_range exports; // some of them, as a struct export_table

    // What the image's pointers assume, besides the base address and `links`: a digest of the
    // images that took part in weak-definition coalescing, or 0 if it binds no weak definition.
    uint64_t coalescing;

    struct cache_fixups open; // what no cache can know: the only work while the assumptions hold
    struct cache_fixups all;  // for when they do not, as when the cache slides
    uint64_t is_system;
};
