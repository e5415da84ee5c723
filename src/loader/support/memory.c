#include "loader/support/memory.h"

#include "loader/support/report.h"

#include <string.h>
#include <unistd.h>

void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *memory);

static void *checked(void *memory) {
    if (!memory)
        fail("out of memory");
    return memory;
}

void *loader_allocate(size_t size) { return checked(__libc_calloc(1, size)); }

void *loader_allocate_aligned(size_t alignment, size_t size) {
    return checked(__libc_memalign(alignment, size));
}

char *loader_copy_string(const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = loader_allocate(size);
    return copy ? memcpy(copy, string, size) : nullptr;
}

void loader_free(void *memory) { __libc_free(memory); }

void fault_in_for_writing(void *start, size_t size) {
    uintptr_t end = (uintptr_t)start + size, within_page = (uintptr_t)getpagesize() - 1;
    for (uintptr_t at = (uintptr_t)start; at < end; at = (at | within_page) + 1)
        __atomic_fetch_or((volatile uint8_t *)at, 0, __ATOMIC_RELAXED);
}

bool list_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = needed > 2 * *capacity + 8 ? needed : 2 * *capacity + 8;
    void *moved = checked(__libc_realloc(*(void **)items, grown * item_size));
    if (!moved)
        return false;
    *(void **)items = moved;
    *capacity = grown;
    return true;
}
