// Chooses where images, caches and the main stack go. With -1 for a file, the memory is zeros.
#pragma once

#include "loader/context.h"

static inline uint64_t darwin_page_size() { return macho_page_size(context.processor.type); }

// Maps part of a file at a random address, aligned to the program's page size. Null on failure.
void *map_at_random(size_t size, int protection, int fd, uint64_t offset);

void *map_exactly(uintptr_t address, size_t size, int protection, int fd, uint64_t offset);

// Returns the lowest address of a stack that has unmapped memory below it, or null.
void *map_stack(size_t size);

// Replaces part of a mapping of ours.
bool map_over(void *start, size_t size, int protection, int fd, uint64_t offset);

void unmap_for_reuse(void *start, size_t size);
