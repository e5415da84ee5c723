#include <stdlib.h>

void *last_allocated, *last_freed;
int is_exhausted;

static void *noting_malloc(size_t size) {
    return last_allocated = is_exhausted ? nullptr : malloc(size);
}
static void *noting_realloc(void *block, size_t size) {
    return last_allocated = realloc(block, size);
}
static void noting_free(void *block) { free(last_freed = block); }

__attribute__((used, section("__DATA,__interpose"))) static const void *const pairs[] = {
    noting_malloc, malloc, noting_realloc, realloc, noting_free, free};
