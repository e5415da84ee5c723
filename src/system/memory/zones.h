// What malloc, the list of zones and our own zones share.
#pragma once

#include "system/memory/zone_abi.h"

enum { MALLOC_ALIGNMENT = 16 };
enum {
    ZONE_VERSION_WITH_MEMALIGN = 5,
    ZONE_VERSION_WITH_PRESSURE_RELIEF = 8,
    ZONE_VERSION_WITH_REINIT_LOCK = 9
};

// False until the program creates or registers a zone: malloc and free go straight to the host.
extern _Atomic bool zones_in_use;

// The zone that stands for the host's heap.
darwin_malloc_zone_t *host_zone();

// The zone that malloc draws on: the first in the list.
darwin_malloc_zone_t *darwin_malloc_default_zone();

// The zone of a block that is known to be one; the host's if no other claims it.
darwin_malloc_zone_t *zone_of_block(const void *block);

// The zone from malloc_create_zone that gave out a block, or null. The word before the block must
// be readable.
darwin_malloc_zone_t *created_zone_of_block(const void *block);
bool is_created_zone(const darwin_malloc_zone_t *zone);

// Fills in the members that our zones have in common.
void zone_set_common_members(darwin_malloc_zone_t *zone);

// Guards the list of zones and the created zones' lists of blocks.
void zones_lock();
void zones_unlock();

void darwin_malloc_zone_register(darwin_malloc_zone_t *zone);
void *darwin_malloc_zone_memalign(darwin_malloc_zone_t *zone, size_t alignment, size_t size);
