#include <stdlib.h>

void *last_allocated, *last_freed;

static void *noting_malloc(size_t size) { return last_allocated = malloc(size); }
static void noting_free(void *block) { free(last_freed = block); }

__attribute__((used, section("__DATA,__interpose"))) static const void *const pairs[] = {
    noting_malloc, malloc, noting_free, free};
