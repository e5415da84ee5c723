// One block of memory that is handed out in pieces and given back whole. It asks for huge
// pages, since one of those costs as much as 30 faults on ordinary ones, and spares up to 512.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct arena {
    size_t most;   // that may be asked for
    size_t demand; // what has been, plus what its owner expects to be
    uint8_t *mapping, *next;
};

// null while the demand is too small to gain anything, and when the memory cannot be had.
void *arena_take(struct arena *arena, size_t size);

bool arena_holds(const struct arena *arena, const void *memory);
void arena_close(struct arena *arena);
