#include "linking.h"

#include "arch/arch.h"
#include "input.h"
#include "loader/bind.h"
#include "loader/code.h"
#include "loader/graph.h"
#include "loader/initializers.h"
#include "loader/inspect.h"
#include "loader/interpose.h"
#include "loader/protection.h"
#include "loader/runtime/thread_locals.h"
#include "loader/shared_cache.h"
#include "loader/support/paths.h"
#include "loader/waiting_imports.h"
#include "loader/walk.h"
#include "macho/commands.h"

#include <dirent.h>
#include <errno.h>
#include <unistd.h>

int __real_image_file_open(struct image_file *file, const char *path);
DIR *__real_opendir(const char *path);
ssize_t __real_readlink(const char *path, char *target, size_t size);

static bool is_ours(const char *path) {
    static char directory[PATH_MAX];
    REQUIRE(directory[0] || getcwd(directory, sizeof directory));
    errno = ENOENT;
    return (path[0] != '/' || starts_with(path, directory)) && !strstr(path, "..");
}

int __wrap_image_file_open(struct image_file *file, const char *path) {
    return is_ours(path) ? __real_image_file_open(file, path) : ENOENT;
}

// libFuzzer and the sanitizers call these two as well, but never while images are loaded.
DIR *__wrap_opendir(const char *path) {
    return !images.count || is_ours(path) ? __real_opendir(path) : nullptr;
}

ssize_t __wrap_readlink(const char *path, char *target, size_t size) {
    return !images.count || is_ours(path) ? __real_readlink(path, target, size) : -1;
}

void (*arch_thread_local_accessor(void *(*)(const struct thread_local_descriptor *)))() {
    return nullptr;
}

static bool read_code(const struct image *image, uint64_t start, uint64_t end) {
    touch((const uint8_t *)image->macho.header + start, end - start);
    return true;
}

static bool link_image(struct image *image) {
    return (image->source != IMAGE_CACHED || prepare_cached_image(image)) &&
           visit_code(image, read_code) && apply_fixups(image, false) &&
           set_constant_data_writable(image, false) && check_initializers(image) &&
           set_up_thread_locals(image);
}

static void require_listed(struct image *image) { REQUIRE(image->listed); }

static void link_all() {
    if (!collect_interposers())
        return;
    for (size_t i = 0; i < images.count; i++)
        if (image_is_mapped(images.items[i]) && !link_image(images.items[i]))
            return;
    image_list activated = {};
    REQUIRE(activate_launch_images(&activated));
    REQUIRE(in_initializer_order(images.items[0], require_listed));
    loader_free(activated.items);
}

void link_inspected_images() {
    link_all();
    for (size_t i = 0; i < images.count; i++)
        image_retire(images.items[i]);
    forget_thread_locals_of_dying_images();
    forget_waiting_imports_of_dying_images();
    forget_inspected();
    interposer_count = 0;
}
