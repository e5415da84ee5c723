// Darwin's malloc. Within mydyld, plain malloc and free lead here too, or to the program's
// interposers, so memory can pass between libSystem and the program in either direction.
#pragma once

#include <stddef.h>

// Call once, after binding, if anything interposes.
void memory_adopt_interposers();

void *darwin_malloc(size_t size);
void *darwin_calloc(size_t count, size_t size);
void *darwin_realloc(void *block, size_t size);
void darwin_free(void *block);
int darwin_posix_memalign(void **result, size_t alignment, size_t size);
void *darwin_aligned_alloc(size_t alignment, size_t size);

// 0 for a pointer that no zone gave out.
size_t darwin_malloc_size(const void *block);
size_t darwin_malloc_good_size(size_t size);
