// Mapping memory in pages of DARWIN_PAGE_SIZE, which may be larger than the host's.
#pragma once

#include "arch/arch.h"
#include "system/memory/abi.h"

#include <stddef.h>

static inline uintptr_t darwin_page_floor(uintptr_t value) {
    return value & -(uintptr_t)DARWIN_PAGE_SIZE;
}

static inline uintptr_t darwin_page_ceiling(uintptr_t value) {
    return darwin_page_floor(value + DARWIN_PAGE_SIZE - 1);
}

// Whether reading or writing that byte would succeed. Each costs a system call, and leaves errno
// alone.
bool memory_is_readable(const void *address);
bool memory_is_writable(const void *address);

// Maps anonymous memory at just that address, or nothing. The protection and flags are the host's.
bool memory_map_if_free(char *address, size_t size, int protection, int flags);

// Returns the host's MAP_FAILED on failure.
void *darwin_mmap(void *address, size_t length, int protection, int flags, int fd, int64_t offset);
int darwin_munmap(void *address, size_t length);
int darwin_mprotect(void *address, size_t length, int protection);
int darwin_madvise(void *address, size_t length, int advice);
int darwin_msync(void *address, size_t length, int flags);
int darwin_mlock(const void *address, size_t length);
int darwin_munlock(const void *address, size_t length);
int darwin_mincore(const void *address, size_t length, char *pages);
int darwin_minherit(void *address, size_t length, int inheritance);

void darwin_sys_icache_invalidate(void *start, size_t length);
