// The calls that ask about the shared cache. They speak only of the system libraries, so that a
// user's cache makes no difference to their answers about paths.
#include "exports/index.h"
#include "loader/runtime/locks.h"
#include "loader/shared_cache.h"
#include "loader/system_libraries.h"

static const struct mapped_cache *cache_in_use(const char *install_name) {
    lock_state();
    const struct mapped_cache *mapped = system_library_cache(install_name);
    unlock_state();
    return mapped->cache.header ? mapped : nullptr;
}

const char *darwin__dyld_shared_cache_real_path(const char *path) {
    const char *install_name = system_install_name(path);
    int built_in = export_find_library(install_name);
    if (built_in != EXPORT_NONE)
        return export_strings + export_libraries[built_in].path;
    const struct mapped_cache *mapped =
        is_upstream_library(install_name) ? cache_in_use(install_name) : nullptr;
    const struct cache_image *image =
        mapped ? cache_system_image(&mapped->cache, install_name) : nullptr;
    return image ? cache_image_path(&mapped->cache, image) : nullptr;
}

int darwin__dyld_shared_cache_contains_path(const char *path) {
    return darwin__dyld_shared_cache_real_path(path) != nullptr;
}

const void *darwin__dyld_get_shared_cache_range(size_t *length) {
    const struct mapped_cache *mapped = cache_in_use(nullptr);
    *length = mapped ? mapped->cache.header->mapping.size : 0;
    return mapped ? mapped->cache.header : nullptr;
}

int darwin__dyld_get_shared_cache_uuid(uint8_t uuid[16]) {
    const struct mapped_cache *mapped = cache_in_use(nullptr);
    if (mapped)
        memcpy(uuid, mapped->cache.header->apple.uuid, 16);
    return mapped != nullptr;
}

const char *darwin_dyld_shared_cache_file_path() {
    const struct mapped_cache *mapped = cache_in_use(nullptr);
    return mapped ? mapped->path : nullptr;
}
