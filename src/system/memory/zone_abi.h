// Malloc zones, which programs both call through and supply.
// sdk: malloc/malloc.h
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct darwin_malloc_zone_t darwin_malloc_zone_t;

struct darwin_malloc_statistics_t {
    unsigned blocks_in_use;
    size_t size_in_use, max_size_in_use, size_allocated;
};

struct darwin_mstats {
    size_t bytes_total, chunks_used, bytes_used, chunks_free, bytes_free;
};

struct darwin_malloc_introspection_t {
    void *enumerator;
    size_t (*good_size)(darwin_malloc_zone_t *zone, size_t size);
    void *check, *print, *log;
    void (*force_lock)(darwin_malloc_zone_t *zone);
    void (*force_unlock)(darwin_malloc_zone_t *zone);
    void (*statistics)(darwin_malloc_zone_t *zone, struct darwin_malloc_statistics_t *result);
    void *unchecked_debugging[5];
    void (*reinit_lock)(darwin_malloc_zone_t *zone);
    void *unchecked_later_versions[3];
};

// A zone's version says how many of the members after it exist.
struct darwin_malloc_zone_t {
    void *reserved1, *reserved2;
    size_t (*size)(darwin_malloc_zone_t *zone, const void *block);
    void *(*malloc)(darwin_malloc_zone_t *zone, size_t size);
    void *(*calloc)(darwin_malloc_zone_t *zone, size_t count, size_t size);
    void *(*valloc)(darwin_malloc_zone_t *zone, size_t size);
    void (*free)(darwin_malloc_zone_t *zone, void *block);
    void *(*realloc)(darwin_malloc_zone_t *zone, void *block, size_t size);
    void (*destroy)(darwin_malloc_zone_t *zone);
    const char *zone_name;
    unsigned (*batch_malloc)(darwin_malloc_zone_t *zone, size_t size, void **blocks,
                             unsigned count);
    void (*batch_free)(darwin_malloc_zone_t *zone, void **blocks, unsigned count);
    const struct darwin_malloc_introspection_t *introspect;
    unsigned version;
    void *(*memalign)(darwin_malloc_zone_t *zone, size_t alignment, size_t size);
    void (*free_definite_size)(darwin_malloc_zone_t *zone, void *block, size_t size);
    size_t (*pressure_relief)(darwin_malloc_zone_t *zone, size_t goal);
    void *unchecked_later_versions[8];
};
