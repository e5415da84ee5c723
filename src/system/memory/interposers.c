// The linker sends every call that mydyld and its glibc make to malloc and its kin here. On a Mac,
// too, strdup gets its memory from the program's interposer.
#include "mydyld/loader.h"
#include "system/memory/malloc.h"

static typeof(darwin_malloc) *interposed_malloc;
static typeof(darwin_calloc) *interposed_calloc;
static typeof(darwin_realloc) *interposed_realloc;
static typeof(darwin_free) *interposed_free;
static typeof(darwin_posix_memalign) *interposed_posix_memalign;

void memory_adopt_interposers() {
    interposed_malloc = loader_interposed(darwin_malloc);
    interposed_calloc = loader_interposed(darwin_calloc);
    interposed_realloc = loader_interposed(darwin_realloc);
    interposed_free = loader_interposed(darwin_free);
    interposed_posix_memalign = loader_interposed(darwin_posix_memalign);
}

#define CURRENT(name) (interposed_##name ? interposed_##name : darwin_##name)

void *__wrap_malloc(size_t size) { return CURRENT(malloc)(size); }
void *__wrap_calloc(size_t count, size_t size) { return CURRENT(calloc)(count, size); }
void *__wrap_realloc(void *block, size_t size) { return CURRENT(realloc)(block, size); }
void __wrap_free(void *block) { CURRENT(free)(block); }

int __wrap_posix_memalign(void **result, size_t alignment, size_t size) {
    return CURRENT(posix_memalign)(result, alignment, size);
}
