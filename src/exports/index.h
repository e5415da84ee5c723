// What the built-in libraries export, for both processors. The tables are generated from the .spec
// files and hold no pointers, so a launch neither builds nor rebases them.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum export_arch { EXPORT_X86_64 = 1, EXPORT_ARM64 = 2 };

enum { EXPORT_NONE = -1, EXPORT_BUCKETS = 1 << 14 };

struct export_entry {
    uint32_t name; // offset into export_strings
    uint8_t library;
    uint8_t arches;
};

struct export_library {
    uint32_t path;      // offset into export_strings
    uint64_t reexports; // a bit per library
};

extern const char export_strings[];
extern const struct export_entry export_entries[];
extern const struct export_library export_libraries[];
extern const uint16_t export_buckets[EXPORT_BUCKETS]; // an entry's number plus one, or 0
extern const int export_entry_count, export_library_count;

static inline uint32_t export_bucket(const char *name) {
    uint32_t hash = 5381;
    while (*name)
        hash = hash * 33 + (unsigned char)*name++;
    return (hash ^ (hash >> 14)) % EXPORT_BUCKETS;
}

// Each returns a number in its table, or EXPORT_NONE.
int export_find_library(const char *path);
int export_find(int library, const char *name, enum export_arch arch);
