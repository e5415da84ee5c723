#include "system/memory/malloc.h"

#include "system/core/errors.h"
#include "system/memory/host_heap.h"
#include "system/memory/mapping.h"
#include "system/memory/zones.h"

#include <stdatomic.h>
#include <stdckdint.h>
#include <stdlib.h>

// Kept apart, so that the usual path is one test and a jump.
#define SELDOM [[gnu::cold, gnu::noinline]]

static bool needs_zones() { return atomic_load_explicit(&zones_in_use, memory_order_relaxed); }

SELDOM static void *malloc_in_zone(size_t size) {
    darwin_malloc_zone_t *zone = darwin_malloc_default_zone();
    return zone->malloc(zone, size);
}

SELDOM static void *calloc_in_zone(size_t count, size_t size) {
    darwin_malloc_zone_t *zone = darwin_malloc_default_zone();
    return zone->calloc(zone, count, size);
}

SELDOM static void *realloc_in_zone(void *block, size_t size) {
    if (!block)
        return malloc_in_zone(size);
    darwin_malloc_zone_t *zone = zone_of_block(block);
    return zone->realloc(zone, block, size);
}

SELDOM static void free_in_zone(void *block) {
    if (!block)
        return;
    darwin_malloc_zone_t *zone = zone_of_block(block);
    zone->free(zone, block);
}

void *darwin_malloc(size_t size) {
    return needs_zones() ? malloc_in_zone(size) : __libc_malloc(size);
}

void *darwin_calloc(size_t count, size_t size) {
    return needs_zones() ? calloc_in_zone(count, size) : __libc_calloc(count, size);
}

// A size of 0 yields the smallest block, where the host would free it and return null.
void *darwin_realloc(void *block, size_t size) {
    size = size ? size : 1;
    return needs_zones() ? realloc_in_zone(block, size) : __libc_realloc(block, size);
}

void darwin_free(void *block) {
    if (needs_zones())
        free_in_zone(block);
    else
        __libc_free(block);
}

// This and the array forms call plain realloc, which leads to an interposer if there is one.
void *darwin_reallocf(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized)
        free(block);
    return resized;
}

static size_t array_size(size_t count, size_t size) {
    return ckd_mul(&size, count, size) ? SIZE_MAX : size;
}

void *darwin_reallocarray(void *block, size_t count, size_t size) {
    return realloc(block, array_size(count, size));
}

void *darwin_reallocarrayf(void *block, size_t count, size_t size) {
    return darwin_reallocf(block, array_size(count, size));
}

static bool is_valid_alignment(size_t alignment) {
    return alignment >= sizeof(void *) && !(alignment & (alignment - 1));
}

void *darwin_malloc_zone_memalign(darwin_malloc_zone_t *zone, size_t alignment, size_t size) {
    if (!is_valid_alignment(alignment)) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    bool can_align = zone->version >= ZONE_VERSION_WITH_MEMALIGN && zone->memalign;
    return can_align ? zone->memalign(zone, alignment, size) : nullptr;
}

static void *allocate_aligned(size_t alignment, size_t size) {
    return darwin_malloc_zone_memalign(darwin_malloc_default_zone(), alignment, size);
}

int darwin_posix_memalign(void **result, size_t alignment, size_t size) {
    void *block = allocate_aligned(alignment, size);
    if (!block)
        return is_valid_alignment(alignment) ? DARWIN_ENOMEM : DARWIN_EINVAL;
    *result = block;
    return 0;
}

// Darwin holds to C11: the size must be a multiple of the alignment.
void *darwin_aligned_alloc(size_t alignment, size_t size) {
    if (size & (alignment - 1)) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    return allocate_aligned(alignment, size);
}

void *darwin_valloc(size_t size) { return allocate_aligned(DARWIN_PAGE_SIZE, size); }

size_t darwin_malloc_good_size(size_t size) {
    darwin_malloc_zone_t *zone = darwin_malloc_default_zone();
    return zone->introspect->good_size(zone, size);
}
