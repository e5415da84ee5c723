// The commands that read a cache.
#include "loader/cache_files.h"
#include "loader/image_file.h"
#include "loader/support/report.h"
#include "tools/cache/tool.h"

#include <stdio.h>

static bool map_or_complain(struct mapped_cache *mapped, const char *path) {
    map_cache_file(mapped, path);
    if (!mapped->cache.header)
        complain(TOOL_NAME, path, mapped->why_not.text);
    return mapped->cache.header;
}

// Null if a launch would take the image from the cache.
static const char *staleness(const struct cache *cache, const struct cache_image *image) {
    uint8_t uuid[16];
    struct stat status;
    if (image->is_system)
        return cache->header->contents.keeps_base && read_system_cache_uuid(uuid) &&
                       memcmp(uuid, cache->header->contents.system_uuid, sizeof uuid) != 0
                   ? "mydyld now comes with another build of it"
                   : nullptr;
    if (stat(cache_image_path(cache, image), &status))
        return "the file is gone";
    struct file_identity now = identity_of(&status);
    return memcmp(&now, &image->identity, sizeof now) != 0 ? "the file has changed" : nullptr;
}

int list_cache(const char *path) {
    struct mapped_cache mapped = {};
    if (!map_or_complain(&mapped, path))
        return 1;
    const struct cache *cache = &mapped.cache;
    print_text(stdout, path);
    printf(": %u images\n", cache->image_count);
    for (const struct cache_image *image = cache->images;
         image < cache->images + cache->image_count; image++) {
        const char *stale = staleness(cache, image);
        printf("  0x%010llx %9u  ",
               (unsigned long long)cache->header->mapping.address + image->offset, image->span);
        print_text(stdout, cache_image_path(cache, image));
        printf(stale ? " (stale: %s)\n" : "\n", stale);
    }
    return 0;
}

int verify_cache(const char *path) {
    struct mapped_cache mapped = {};
    if (!map_or_complain(&mapped, path))
        return 1;
    const struct cache *cache = &mapped.cache;
    uint8_t digest[16];
    cache_digest((struct bytes){(const uint8_t *)cache->header, cache->header->mapping.size},
                 digest);
    if (memcmp(digest, cache->header->apple.uuid, sizeof digest) != 0) {
        complain(TOOL_NAME, path, "it is damaged; build it again");
        return 1;
    }
    int status = 0;
    for (uint32_t i = 0; i < cache->image_count; i++) {
        const char *stale = staleness(cache, &cache->images[i]);
        if (stale) {
            fail("stale in the cache: %s", stale);
            complain(TOOL_NAME, cache_image_path(cache, &cache->images[i]), failure_text());
            status = 1;
        }
    }
    if (status == 0) {
        print_text(stdout, path);
        printf(": ok, %u images\n", cache->image_count);
    }
    return status;
}
