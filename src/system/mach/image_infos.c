// Allocators ask for this as they start up, so it does not use malloc.
#include "system/mach/image_infos.h"

#include "macho/format.h"
#include "mydyld/dyld.h"
#include "system/core/errors.h"
#include "system/mach/vm.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// The loader's lock guards both, since only its callbacks change them.
static struct all_image_infos infos;
static size_t capacity;

static void publish(struct image_info *images) {
    infos.change_time = darwin_mach_absolute_time();
    infos.images = images;
}

// An outgrown array stays, for any reader that still has it.
static void add_image(const void *header, const char *path, [[maybe_unused]] bool is_unloadable) {
    struct image_info *images = atomic_exchange(&infos.images, nullptr);
    if (infos.count == capacity) {
        capacity = 2 * capacity + 128;
        struct image_info *larger = vm_allocate_array(capacity, sizeof *larger);
        if (!larger)
            stop_program("task_info: out of memory for the list of images");
        images = images ? memcpy(larger, images, infos.count * sizeof *images) : larger;
    }
    images[infos.count++] = (struct image_info){header, path};
    publish(images);
}

static void remove_image(const void *header, [[maybe_unused]] intptr_t slide) {
    struct image_info *images = atomic_exchange(&infos.images, nullptr);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < infos.count; i++)
        if (images[i].header != header)
            images[kept++] = images[i];
    infos.count = kept;
    publish(images);
}

static void start_tracking() {
    infos.version = 15;
    infos.libsystem_initialized = true;
    infos.self = &infos;
    infos.dyld_path = DYLD_PATH;
    darwin__dyld_register_func_for_remove_image(remove_image);
    darwin__dyld_register_for_image_loads(add_image);
    infos.initial_count = infos.count;
}

const struct all_image_infos *all_image_infos() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_tracking);
    return &infos;
}
