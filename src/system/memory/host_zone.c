// The default zone: the host's heap.
#include "system/core/errors.h"
#include "system/memory/host_heap.h"
#include "system/memory/zones.h"

#include <malloc.h>
#include <pthread.h>

static size_t block_size(darwin_malloc_zone_t *, const void *block) {
    return host_heap_block_size(block);
}
static size_t good_size(darwin_malloc_zone_t *, size_t size) { return host_heap_good_size(size); }
static void *allocate(darwin_malloc_zone_t *, size_t size) { return __libc_malloc(size); }
static void release(darwin_malloc_zone_t *, void *block) { __libc_free(block); }
static void destroy(darwin_malloc_zone_t *) {
    stop_program("malloc_destroy_zone: this is the default zone");
}

static void *allocate_zeroed(darwin_malloc_zone_t *, size_t count, size_t size) {
    return __libc_calloc(count, size);
}

static void *allocate_aligned(darwin_malloc_zone_t *, size_t alignment, size_t size) {
    return __libc_memalign(alignment, size);
}

static void *resize(darwin_malloc_zone_t *, void *block, size_t size) {
    return __libc_realloc(block, size ? size : 1);
}

static size_t relieve_pressure(darwin_malloc_zone_t *, [[maybe_unused]] size_t goal) {
    size_t before = mallinfo2().arena;
    malloc_trim(0);
    size_t after = mallinfo2().arena;
    return before > after ? before - after : 0;
}

// The host counts only the blocks that have a mapping to themselves, and keeps no peak.
static void get_statistics(darwin_malloc_zone_t *, struct darwin_malloc_statistics_t *result) {
    struct mallinfo2 heap = mallinfo2();
    result->blocks_in_use = heap.hblks;
    result->size_in_use = heap.uordblks + heap.hblkhd;
    result->max_size_in_use = result->size_allocated = heap.arena + heap.hblkhd;
}

static darwin_malloc_zone_t the_zone;

// Filled in on first use, since pointers in static data cost every launch.
static void fill_in() {
    static struct darwin_malloc_introspection_t introspection;
    introspection.good_size = good_size;
    introspection.statistics = get_statistics;
    the_zone.zone_name = "DefaultMallocZone";
    the_zone.introspect = &introspection;
    the_zone.size = block_size;
    the_zone.malloc = allocate;
    the_zone.calloc = allocate_zeroed;
    the_zone.memalign = allocate_aligned;
    the_zone.realloc = resize;
    the_zone.free = release;
    the_zone.destroy = destroy;
    the_zone.pressure_relief = relieve_pressure;
    zone_set_common_members(&the_zone);
}

darwin_malloc_zone_t *host_zone() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_in);
    return &the_zone;
}
