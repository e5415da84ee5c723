// glibc's allocator itself, past zones and interposers.
#pragma once

#include <stddef.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

// Takes any pointer at all, and returns 0 unless it is one of that allocator's blocks.
size_t host_heap_block_size(const void *block);

// The least that a request for `size` bytes gets.
size_t host_heap_good_size(size_t size);
