// malloc_create_zone. Blocks come from the host's heap, each behind a header that lets free find
// its zone, and the zone find all its blocks when it is destroyed.
#include "system/core/errors.h"
#include "system/memory/host_heap.h"
#include "system/memory/zones.h"

#include <pthread.h>
#include <stdckdint.h>
#include <string.h>
#include <sys/queue.h>

struct header {
    LIST_ENTRY(header) link;
    struct created_zone *zone;
    void *allocation;
    size_t size;
    uintptr_t seal; // where the host keeps a block's size
};

struct created_zone {
    darwin_malloc_zone_t zone;
    struct darwin_malloc_introspection_t introspection;
    struct darwin_malloc_statistics_t statistics;
    LIST_HEAD(, header) blocks;
};

static struct header *header_of(const void *block) { return (struct header *)block - 1; }

// Too large to be a size.
static uintptr_t seal_of(const void *block) { return ~(uintptr_t)block; }

darwin_malloc_zone_t *created_zone_of_block(const void *block) {
    const struct header *header = header_of(block);
    return block && header->seal == seal_of(block) ? &header->zone->zone : nullptr;
}

static size_t block_size(darwin_malloc_zone_t *zone, const void *block) {
    return created_zone_of_block(block) == zone ? header_of(block)->size : 0;
}

bool is_created_zone(const darwin_malloc_zone_t *zone) { return zone->size == block_size; }

static size_t good_size([[maybe_unused]] darwin_malloc_zone_t *zone, size_t size) {
    return size ? (size + MALLOC_ALIGNMENT - 1) & -(size_t)MALLOC_ALIGNMENT : MALLOC_ALIGNMENT;
}

static void *out_of_memory() {
    errno = DARWIN_ENOMEM;
    return nullptr;
}

static void *allocate_aligned(darwin_malloc_zone_t *zone, size_t alignment, size_t size) {
    if ((size | alignment) > PTRDIFF_MAX / 2)
        return out_of_memory();
    size = good_size(zone, size);
    size_t lead = (sizeof(struct header) + alignment - 1) & -alignment;
    char *allocation = __libc_memalign(alignment, lead + size);
    if (!allocation)
        return nullptr;

    struct created_zone *owner = (struct created_zone *)zone;
    struct darwin_malloc_statistics_t *statistics = &owner->statistics;
    char *block = allocation + lead;
    struct header *header = header_of(block);
    *header = (struct header){{}, owner, allocation, size, seal_of(block)};
    zones_lock();
    LIST_INSERT_HEAD(&owner->blocks, header, link);
    statistics->blocks_in_use++;
    statistics->size_in_use += size;
    if (statistics->max_size_in_use < statistics->size_in_use)
        statistics->max_size_in_use = statistics->size_in_use;
    zones_unlock();
    return block;
}

static void *allocate(darwin_malloc_zone_t *zone, size_t size) {
    return allocate_aligned(zone, MALLOC_ALIGNMENT, size);
}

static void *allocate_zeroed(darwin_malloc_zone_t *zone, size_t count, size_t size) {
    if (ckd_mul(&size, count, size))
        return out_of_memory();
    void *block = allocate(zone, size);
    return block ? memset(block, 0, size) : nullptr;
}

static void release(darwin_malloc_zone_t *zone, void *block) {
    if (!block)
        return;
    if (created_zone_of_block(block) != zone)
        stop_program("malloc_zone_free: pointer being freed was not allocated: %p", block);
    struct header *header = header_of(block);
    zones_lock();
    LIST_REMOVE(header, link);
    header->zone->statistics.blocks_in_use--;
    header->zone->statistics.size_in_use -= header->size;
    header->seal = 0;
    zones_unlock();
    __libc_free(header->allocation);
}

static void *resize(darwin_malloc_zone_t *zone, void *block, size_t size) {
    size_t old_size = block_size(zone, block);
    if (block && size <= old_size && size >= old_size / 2)
        return block;
    void *resized = allocate(zone, size);
    if (resized && block) {
        memcpy(resized, block, size < old_size ? size : old_size);
        release(zone, block);
    }
    return resized;
}

static void destroy(darwin_malloc_zone_t *zone) {
    struct created_zone *owner = (struct created_zone *)zone;
    while (!LIST_EMPTY(&owner->blocks))
        release(zone, LIST_FIRST(&owner->blocks) + 1);
    __libc_free(owner);
}

static void get_statistics(darwin_malloc_zone_t *zone, struct darwin_malloc_statistics_t *result) {
    zones_lock();
    *result = ((struct created_zone *)zone)->statistics;
    zones_unlock();
    result->size_allocated = result->size_in_use + result->blocks_in_use * sizeof(struct header);
}

// Its arguments, a starting size and flags for debugging, are hints.
darwin_malloc_zone_t *darwin_malloc_create_zone() {
    struct created_zone *created = __libc_calloc(1, sizeof *created);
    if (!created)
        return nullptr;
    created->introspection.good_size = good_size;
    created->introspection.statistics = get_statistics;
    darwin_malloc_zone_t *zone = &created->zone;
    zone->introspect = &created->introspection;
    zone->size = block_size;
    zone->malloc = allocate;
    zone->calloc = allocate_zeroed;
    zone->memalign = allocate_aligned;
    zone->realloc = resize;
    zone->free = release;
    zone->destroy = destroy;
    zone_set_common_members(zone);
    darwin_malloc_zone_register(zone);
    return zone;
}

static darwin_malloc_zone_t *purgeable_zone;

static void create_purgeable_zone() { purgeable_zone = darwin_malloc_create_zone(); }

darwin_malloc_zone_t *darwin_malloc_default_purgeable_zone() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_purgeable_zone);
    return purgeable_zone;
}

// Nothing is ever purged, so the contents are always still there.
int darwin_malloc_make_purgeable() { return 0; }
