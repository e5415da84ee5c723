// A shared cache: its tables, and the loading and binding of the images in it.
#include "input.h"
#include "linking.h"
#include "loader/context.h"
#include "loader/graph.h"
#include "loader/inspect.h"
#include "loader/shared_cache.h"

#include <sys/mman.h>

enum { GUARD_SIZE = 1 << 20, ALIGNMENT = 16384 };

static bool add_images(const struct cache *cache) {
    for (uint32_t i = 0; i < cache->image_count; i++) {
        struct cached_copy copy = {.cache = cache, .record = &cache->images[i]};
        const char *path = cache_image_path(cache, copy.record);
        cache_image_of_file(cache, copy.record->identity);
        cache_system_image(cache, path);
        open_cached_copy(&copy);
        if (copy.record)
            context.program = image_add_cached(&copy, path);
    }
    return context.program;
}

static void load_images(const struct cache *cache) {
    context.platform = PLATFORM_MACOS;
    bool loaded = add_images(cache);
    for (size_t i = 0; loaded && i < images.count; i++)
        loaded = load_dependents(images.items[i], nullptr);
    if (loaded)
        link_inspected_images();
    else
        forget_inspected();
}

// The sanitizer owns the addresses that caches ask for, so one that keeps its base is told that the
// base is where it lies.
static void map_and_load(struct bytes file) {
    size_t room = file.size + 2 * GUARD_SIZE;
    uint8_t *guarded = mmap(nullptr, room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct cache_header *header = (void *)((uintptr_t)(guarded + GUARD_SIZE) & -ALIGNMENT);
    REQUIRE(mprotect(header, file.size, PROT_READ | PROT_WRITE) == 0);
    memcpy(header, file.start, file.size);
    if (header->contents.keeps_base)
        header->mapping.address = (uintptr_t)header;
    REQUIRE(mprotect(header, file.size, PROT_READ) == 0);
    struct cache cache = cache_attach(header);
    if (cache_check_records(&cache, &(struct macho_error){}))
        load_images(&cache);
    munmap(guarded, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes file = unpack_input(data, size);
    const struct macho_arch processors[] = {macho_x86_64, macho_arm64};
    for (size_t i = 0; i < sizeof processors / sizeof *processors; i++) {
        context.processor = processors[i];
        if (cache_check_header((const void *)file.start, file.size, context.processor.type,
                               &(struct macho_error){}))
            map_and_load(file);
    }
    free((void *)file.start);
    return 0;
}
