// Recognises glibc's blocks by their headers, which its "MallocInternals" page describes.
// malloc_usable_size trusts its argument, and Darwin's malloc_size must not.
#include "system/memory/host_heap.h"

#include "system/core/translate.h"
#include "system/memory/mapping.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

struct chunk {
    size_t previous_size;
    size_t size_and_flags;
};

enum { PREVIOUS_IN_USE = 1, IS_MAPPED = 2, IN_THREAD_ARENA = 4, ALL_FLAGS = 7 };
enum { ALIGNMENT = 16, SMALLEST_CHUNK = 32, THREAD_HEAP_SPAN = 64 << 20 };

// Starts each span of a thread's arena. The arena itself follows it in the first span.
struct thread_heap {
    uintptr_t arena;
    const struct thread_heap *previous;
    size_t size;
};

// The bytes known to be readable from a chunk onwards, if it lies in the heap below the break.
static size_t room_in_main_heap(uintptr_t chunk) {
    static _Atomic uintptr_t lowest_seen = UINTPTR_MAX;
    uintptr_t end = (uintptr_t)sbrk(0);
    if (chunk >= end)
        return 0;
    if (chunk < lowest_seen) {
        int saved_errno = errno;
        uintptr_t page = chunk & -(uintptr_t)getpagesize();
        bool reaches_break = msync((void *)page, end - page, MS_ASYNC) == 0;
        errno = saved_errno;
        if (!reaches_break || !memory_is_readable((void *)page))
            return 0;
        lowest_seen = page;
    }
    return end - chunk;
}

// The same for the first span of an arena, which is never unmapped and so can be remembered.
static size_t room_in_thread_heap(uintptr_t chunk) {
    static _Atomic uintptr_t seen[64];
    uintptr_t start = chunk & -(uintptr_t)THREAD_HEAP_SPAN;
    const struct thread_heap *heap = (const void *)start;
    _Atomic uintptr_t *slot = &seen[start / THREAD_HEAP_SPAN % COUNT_OF(seen)];
    if (!start)
        return 0;
    if (*slot != start) {
        if (!memory_is_readable(heap) || heap->previous || heap->arena - start > 2 * sizeof *heap)
            return 0;
        *slot = start;
    }
    return chunk - start < heap->size ? start + heap->size - chunk : 0;
}

static size_t size_of(const struct chunk *chunk) { return chunk->size_and_flags & ~ALL_FLAGS; }

static size_t mapped_block_size(const struct chunk *chunk) {
    uintptr_t start = (uintptr_t)chunk - chunk->previous_size;
    uintptr_t end = (uintptr_t)chunk + size_of(chunk);
    bool fills_pages = (start | end) % getpagesize() == 0 && start <= (uintptr_t)chunk;
    if ((chunk->size_and_flags & ALL_FLAGS) != IS_MAPPED || !fills_pages ||
        !memory_is_readable((char *)end - 1))
        return 0;
    return size_of(chunk) - sizeof *chunk;
}

size_t host_heap_block_size(const void *block) {
    uintptr_t address = (uintptr_t)block - sizeof(struct chunk);
    const struct chunk *chunk = (const void *)address;
    if (!block || address % ALIGNMENT)
        return 0;
    size_t room = room_in_main_heap(address);
    if (!room)
        room = room_in_thread_heap(address);
    if (!room && !memory_is_readable(chunk))
        return 0;

    size_t size = size_of(chunk);
    if (size < SMALLEST_CHUNK || size % ALIGNMENT || size > PTRDIFF_MAX)
        return 0;
    if (chunk->size_and_flags & IS_MAPPED)
        return mapped_block_size(chunk);
    const struct chunk *next = (const void *)(address + size);
    if (room ? size + sizeof *next > room : !memory_is_readable(next))
        return 0;
    size_t telling_bits = next->size_and_flags & (PREVIOUS_IN_USE | IS_MAPPED | ALIGNMENT / 2);
    return telling_bits == PREVIOUS_IN_USE && size_of(next) ? size - sizeof(size_t) : 0;
}

// A block also has the use of the next chunk's first word.
size_t host_heap_good_size(size_t size) {
    if (size > PTRDIFF_MAX)
        return size;
    size_t chunk_size = (size + sizeof(size_t) + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    return (chunk_size < SMALLEST_CHUNK ? SMALLEST_CHUNK : chunk_size) - sizeof(size_t);
}
