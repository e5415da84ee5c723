#include "loader/support/arena.h"

#include "macho/reader.h"

#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, WORTH_A_HUGE_PAGE = 256 << 10 };

// The extra page leaves room to align the rest.
static size_t mapping_size(const struct arena *arena) {
    return round_up(arena->most, HUGE_PAGE) + HUGE_PAGE;
}

static void map_arena(struct arena *arena) {
    uint8_t *mapping = mmap(nullptr, mapping_size(arena), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return;
    madvise(mapping, mapping_size(arena), MADV_HUGEPAGE);
    arena->mapping = mapping;
    arena->next = (uint8_t *)round_up((uintptr_t)mapping, HUGE_PAGE);
}

void *arena_take(struct arena *arena, size_t size) {
    size = round_up(size, alignof(max_align_t));
    arena->demand += size;
    if (!arena->mapping && arena->demand >= WORTH_A_HUGE_PAGE && arena->most >= WORTH_A_HUGE_PAGE)
        map_arena(arena);
    if (!arena->mapping || size > (size_t)(arena->mapping + mapping_size(arena) - arena->next))
        return nullptr;
    arena->next += size;
    return arena->next - size;
}

bool arena_holds(const struct arena *arena, const void *memory) {
    return arena->mapping && (uintptr_t)memory - (uintptr_t)arena->mapping < mapping_size(arena);
}

void arena_close(struct arena *arena) {
    if (arena->mapping)
        munmap(arena->mapping, mapping_size(arena));
    *arena = (struct arena){};
}
