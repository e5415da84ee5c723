// Puts an image's segments in memory, and changes their protection afterwards.
#pragma once

#include "loader/image.h"

// Maps the file, and attaches `macho` to the mapping.
MUST_CHECK bool map_segments(const struct image_file *file, struct macho *macho);
void unmap_segments(const struct macho *macho);

// Maps part of a file at a random address, aligned to the program's page size. NULL on failure.
void *map_at_random(size_t size, int protection, int fd, uint64_t offset);

void *map_exactly(uintptr_t address, size_t size, int protection, int fd, uint64_t offset);

// Returns the lowest address of a stack that has unmapped memory below it, or NULL.
void *map_stack(size_t size);

int host_protection(uint32_t initprot);

// A shared cache is mapped as code, and then each image's data is given its own protection. Its
// __LINKEDIT stays as it is, like the constants in __TEXT, which saves a system call per image.
static inline int cache_protection(void) { return host_protection(VM_PROT_READ | VM_PROT_EXECUTE); }

// `writable` is the part of the cached image that has been made so already.
MUST_CHECK bool protect_segments(const struct image *image, struct file_range writable);

// Segments flagged SG_READ_ONLY are writable only while they are being fixed up.
MUST_CHECK bool set_constant_data_writable(struct image *image, bool writable);

// Reading a page and then writing it would take two faults. This takes one.
void fault_in_for_writing(void *start, size_t size);

// Drops the pages of a large __LINKEDIT, which come back from the file if dlsym needs them.
void release_linkedit(const struct image *image);

void trace_segments(const struct image *image);
