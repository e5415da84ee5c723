// The list of zones, and the calls that go through one.
#include "system/memory/zones.h"

#include "system/core/errors.h"
#include "system/memory/host_heap.h"
#include "system/memory/malloc.h"
#include "system/memory/mapping.h"

#include <pthread.h>
#include <string.h>

enum { MAX_ZONES = 1024 };

_Atomic bool zones_in_use;
void *darwin_malloc_logger;

// Read without the lock, so an entry is always some zone.
static darwin_malloc_zone_t *_Atomic zones[MAX_ZONES];
static _Atomic unsigned zone_count;
static _Atomic bool has_program_zones;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void zones_lock() { pthread_mutex_lock(&lock); }
void zones_unlock() { pthread_mutex_unlock(&lock); }

// An allocator that registers a zone counts on these to keep its locks sound across a fork. Our own
// zones have no such members.
static void lock_for_fork() {
    zones_lock();
    for (unsigned i = 0; i < zone_count; i++)
        if (zones[i]->introspect && zones[i]->introspect->force_lock)
            zones[i]->introspect->force_lock(zones[i]);
}

static void unlock_after_fork(bool is_child) {
    for (unsigned i = 0; i < zone_count; i++) {
        darwin_malloc_zone_t *zone = zones[i];
        const struct darwin_malloc_introspection_t *calls = zone->introspect;
        if (!calls || !calls->force_lock)
            continue;
        bool renews =
            is_child && zone->version >= ZONE_VERSION_WITH_REINIT_LOCK && calls->reinit_lock;
        (renews ? calls->reinit_lock : calls->force_unlock)(zone);
    }
    zones_unlock();
}

static void unlock_in_parent() { unlock_after_fork(false); }
static void unlock_in_child() { unlock_after_fork(true); }

static void start_list() {
    zones[0] = host_zone();
    zone_count = 1;
    pthread_atfork(lock_for_fork, unlock_in_parent, unlock_in_child);
}

static unsigned count_zones() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_list);
    return zone_count;
}

darwin_malloc_zone_t *darwin_malloc_default_zone() { return zones_in_use ? zones[0] : host_zone(); }

void darwin_malloc_zone_register(darwin_malloc_zone_t *zone) {
    count_zones();
    zones_lock();
    if (zone_count == MAX_ZONES)
        stop_program("malloc_zone_register: more than %d zones", MAX_ZONES);
    zones[zone_count] = zone;
    zone_count++;
    if (zone != host_zone() && !is_created_zone(zone))
        has_program_zones = true;
    zones_in_use = true;
    zones_unlock();
}

// The last zone takes the vacant place. Allocators rely on that to become the default.
void darwin_malloc_zone_unregister(darwin_malloc_zone_t *zone) {
    count_zones();
    zones_lock();
    for (unsigned i = 0; i < zone_count; i++) {
        if (zones[i] == zone) {
            zones[i] = zones[zone_count - 1];
            zone_count--;
            break;
        }
    }
    zones_unlock();
}

// No other task's port can be had.
int darwin_malloc_get_all_zones([[maybe_unused]] unsigned task, [[maybe_unused]] void *reader,
                                void **list, unsigned *count) {
    *count = count_zones();
    *list = (void *)zones;
    return 0;
}

static darwin_malloc_zone_t *program_zone_of(const void *block) {
    for (unsigned i = 0; has_program_zones && i < zone_count; i++) {
        darwin_malloc_zone_t *zone = zones[i];
        if (zone != host_zone() && !is_created_zone(zone) && zone->size(zone, block))
            return zone;
    }
    return nullptr;
}

darwin_malloc_zone_t *zone_of_block(const void *block) {
    darwin_malloc_zone_t *zone = program_zone_of(block);
    if (!zone)
        zone = created_zone_of_block(block);
    return zone ? zone : host_zone();
}

static darwin_malloc_zone_t *find_owner(const void *pointer, size_t *size) {
    darwin_malloc_zone_t *zone = pointer ? program_zone_of(pointer) : nullptr;
    if (!zone && (*size = host_heap_block_size(pointer)))
        return host_zone();
    if (!zone && zones_in_use && (uintptr_t)pointer % MALLOC_ALIGNMENT == 0 &&
        memory_is_readable((const char *)pointer - 1))
        zone = created_zone_of_block(pointer);
    *size = zone ? zone->size(zone, pointer) : 0;
    return zone;
}

darwin_malloc_zone_t *darwin_malloc_zone_from_ptr(const void *pointer) {
    size_t size;
    return find_owner(pointer, &size);
}

size_t darwin_malloc_size(const void *block) {
    size_t size;
    find_owner(block, &size);
    return size;
}

void *darwin_malloc_zone_malloc(darwin_malloc_zone_t *zone, size_t size) {
    return zone->malloc(zone, size);
}

void *darwin_malloc_zone_calloc(darwin_malloc_zone_t *zone, size_t count, size_t size) {
    return zone->calloc(zone, count, size);
}

void *darwin_malloc_zone_valloc(darwin_malloc_zone_t *zone, size_t size) {
    return zone->valloc(zone, size);
}

void *darwin_malloc_zone_realloc(darwin_malloc_zone_t *zone, void *block, size_t size) {
    return zone->realloc(zone, block, size);
}

void darwin_malloc_zone_free(darwin_malloc_zone_t *zone, void *block) { zone->free(zone, block); }

void darwin_malloc_destroy_zone(darwin_malloc_zone_t *zone) {
    darwin_malloc_zone_unregister(zone);
    zone->destroy(zone);
}

unsigned darwin_malloc_zone_batch_malloc(darwin_malloc_zone_t *zone, size_t size, void **blocks,
                                         unsigned count) {
    return zone->batch_malloc ? zone->batch_malloc(zone, size, blocks, count) : 0;
}

static unsigned allocate_each(darwin_malloc_zone_t *zone, size_t size, void **blocks,
                              unsigned count) {
    unsigned done = 0;
    while (done < count && (blocks[done] = zone->malloc(zone, size)))
        done++;
    return done;
}

static void free_each(darwin_malloc_zone_t *zone, void **blocks, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        zone->free(zone, blocks[i]);
}

void darwin_malloc_zone_batch_free(darwin_malloc_zone_t *zone, void **blocks, unsigned count) {
    (zone->batch_free ? zone->batch_free : free_each)(zone, blocks, count);
}

static void *allocate_pages(darwin_malloc_zone_t *zone, size_t size) {
    return zone->memalign(zone, DARWIN_PAGE_SIZE, size);
}

static void free_with_size(darwin_malloc_zone_t *zone, void *block, [[maybe_unused]] size_t size) {
    zone->free(zone, block);
}

void zone_set_common_members(darwin_malloc_zone_t *zone) {
    zone->version = ZONE_VERSION_WITH_PRESSURE_RELIEF;
    zone->valloc = allocate_pages;
    zone->batch_malloc = allocate_each;
    zone->batch_free = free_each;
    zone->free_definite_size = free_with_size;
}

// The old name may be the program's own constant, so it is not freed.
void darwin_malloc_set_zone_name(darwin_malloc_zone_t *zone, const char *name) {
    zone->zone_name = name ? strdup(name) : nullptr;
}

const char *darwin_malloc_get_zone_name(darwin_malloc_zone_t *zone) { return zone->zone_name; }

size_t darwin_malloc_zone_pressure_relief(darwin_malloc_zone_t *zone, size_t goal) {
    if (zone) {
        bool can = zone->version >= ZONE_VERSION_WITH_PRESSURE_RELIEF && zone->pressure_relief;
        return can ? zone->pressure_relief(zone, goal) : 0;
    }
    size_t released = 0;
    for (unsigned i = 0; i < count_zones(); i++)
        released += darwin_malloc_zone_pressure_relief(zones[i], goal);
    return released;
}

void darwin_malloc_zone_statistics(darwin_malloc_zone_t *zone,
                                   struct darwin_malloc_statistics_t *total) {
    *total = (struct darwin_malloc_statistics_t){};
    if (zone) {
        zone->introspect->statistics(zone, total);
        return;
    }
    for (unsigned i = 0; i < count_zones(); i++) {
        struct darwin_malloc_statistics_t part;
        darwin_malloc_zone_statistics(zones[i], &part);
        total->blocks_in_use += part.blocks_in_use;
        if (is_created_zone(zones[i]))
            continue; // its bytes are among the host's
        total->size_in_use += part.size_in_use;
        total->max_size_in_use += part.max_size_in_use;
        total->size_allocated += part.size_allocated;
    }
}

struct darwin_mstats darwin_mstats() {
    struct darwin_malloc_statistics_t all;
    darwin_malloc_zone_statistics(nullptr, &all);
    return (struct darwin_mstats){.bytes_total = all.size_allocated,
                                  .chunks_used = all.blocks_in_use,
                                  .bytes_used = all.size_in_use,
                                  .bytes_free = all.size_allocated - all.size_in_use};
}
