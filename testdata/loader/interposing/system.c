// Replaces the allocator with one whose blocks the real one could not free, and watches open.
#include "../common/interpose.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

alignas(16) char arena[1 << 20];
static size_t used;

static void *arena_malloc(size_t size) {
    void *block = arena + used;
    used += (size + 15) / 16 * 16;
    return block;
}

static void arena_free(void *block) {
    if ((size_t)((char *)block - arena) >= sizeof arena)
        free(block);
}

static int watched_open(const char *path, int flags, ...) {
    if (strcmp(path, "/dev/null") == 0)
        puts("opened");
    return open(path, flags);
}

INTERPOSE(arena_malloc, malloc);
INTERPOSE(arena_free, free);
INTERPOSE(watched_open, open);
