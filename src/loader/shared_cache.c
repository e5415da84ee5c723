#include "loader/shared_cache.h"

#include "exports/index.h"
#include "loader/bind_trace.h"
#include "loader/context.h"
#include "loader/export_table.h"
#include "loader/interpose.h"
#include "loader/protection.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"
#include "macho/name_hash.h"

#include <sys/mman.h>

static struct mapped_cache user_cache;
static struct mapped_cache packaged_x86_64, packaged_arm64; // a tool may use one after the other

static bool links_only_built_ins(const struct image_file *program) {
    for (struct macho_library library = {}; macho_next_library(program->macho.header, &library);)
        if (export_find_library(library.name) == EXPORT_NONE)
            return false;
    return !settings.insert_libraries;
}

// A cache is code, so a program that may not be given other libraries may not be given one either.
static const char *reason_to_avoid_user_cache() {
    if (settings.shared_region && strcmp(settings.shared_region, "avoid") == 0)
        return "DYLD_SHARED_REGION is avoid";
    return context.ignores_path_variables ? "the program is restricted or hardened" : nullptr;
}

LARGE_FRAME static void map_user_cache() {
    char directory[PATH_MAX], path[PATH_MAX];
    const char *chosen = settings.shared_cache_directory, *reason = reason_to_avoid_user_cache();
    if (reason || !(chosen || user_cache_directory(directory)) ||
        !cache_path_in(path, chosen ? chosen : directory)) {
        strcpy(user_cache.why_not.text, reason ? reason : "there is no cache");
        return;
    }
    map_cache_file(&user_cache, path);
    if (!user_cache.cache.header)
        TRACE_PLAIN(TRACE_WARNINGS, "dyld: shared cache %s not used because %s", path,
                    user_cache.why_not.text);
}

void map_shared_cache(const struct image_file *program) {
    if (settings.shared_cache_directory || !links_only_built_ins(program))
        map_user_cache();
}

bool user_cache_is_in_use() { return user_cache.cache.header && !context.launch_image_count; }

// A user's cache has copies, which serve while they are those that mydyld now comes with.
static bool user_cache_supplies(const char *install_name) {
    static bool checked, current;
    const struct cache *cache = &user_cache.cache;
    if (!cache_system_image(cache, install_name))
        return false;
    uint8_t uuid[16];
    if (!checked)
        current = !read_system_cache_uuid(uuid) ||
                  memcmp(uuid, cache->header->contents.system_uuid, sizeof uuid) == 0;
    checked = true;
    return current;
}

const struct mapped_cache *system_library_cache(const char *install_name) {
    if (!install_name)
        install_name = upstream_library(0);
    if (user_cache_supplies(install_name))
        return &user_cache;
    struct mapped_cache *packaged =
        context.processor.type == CPU_TYPE_ARM64 ? &packaged_arm64 : &packaged_x86_64;
    if (!packaged->cache.header) // an earlier try may have been short of descriptors
        map_system_cache(packaged);
    return packaged;
}

static void note_miss(struct cached_copy *copy, const char *reason) {
    copy->record = nullptr;
    TRACE(TRACE_SEARCHING, "  not from cache: %s", reason);
}

// The data is made writable before the header is read. That keeps the kernel from mapping its pages
// along with the header's, only to change them again.
void open_cached_copy(struct cached_copy *copy) {
    struct macho_error error;
    struct file_range data = copy->record->data;
    uint8_t *start = (uint8_t *)copy->cache->header + copy->record->offset;
    if (data.size && mprotect(start + data.offset, data.size, PROT_READ | PROT_WRITE))
        note_miss(copy, "its data cannot be made writable");
    else if (!cache_parse_image(copy->cache, copy->record, &copy->macho, &error))
        note_miss(copy, error.text);
}

void find_cached_file(const struct image_file *file, struct cached_copy *copy) {
    const struct cache *cache = copy->cache = &user_cache.cache;
    // dlclose must be able to give a library's memory back, and a later dlopen to start afresh.
    if (context.launch_image_count)
        note_miss(copy, "only libraries loaded at launch are");
    else if (!cache->header)
        note_miss(copy, user_cache.why_not.text);
    else if (!(copy->record = cache_image_of_file(cache, file->identity)))
        note_miss(copy, "the cache does not hold this file");
    else if (memcmp(&copy->record->identity, &file->identity, sizeof file->identity) != 0)
        note_miss(copy, "the file has changed since the cache was built");
    else if (cache->header->contents.cpu_subtype != context.processor.subtype)
        note_miss(copy, "the cache was built for another kind of processor");
    else
        open_cached_copy(copy);
}

void find_cached_system_library(const char *install_name, struct cached_copy *copy) {
    const struct mapped_cache *mapped = system_library_cache(install_name);
    copy->cache = &mapped->cache;
    if (!mapped->cache.header)
        note_miss(copy, mapped->why_not.text);
    else if (!(copy->record = cache_system_image(copy->cache, install_name)))
        note_miss(copy, "the cache does not hold this library");
    else
        open_cached_copy(copy);
}

struct image *image_add_cached(const struct cached_copy *copy, const char *path) {
    struct image *image = image_add(path, &copy->macho, IMAGE_CACHED, copy->record->identity);
    if (image) {
        image->cache = copy->cache;
        image->cached = copy->record;
        image->is_system = copy->record->is_system;
        struct file_range exports = copy->record->exports;
        image->exports.cached_table = export_table_check(
            (struct bytes){copy->cache->tables.start + exports.offset, exports.size});
    }
    return image;
}

uint64_t coalescing_digest(bool (*is_cached)(const struct image *)) {
    struct {
        uint64_t digest, is_cached, name;
        struct file_identity identity;
    } step = {};
    for (size_t i = 0; i < images.count; i++) {
        const struct image *image = images.items[i];
        if (!(image->macho.header->flags & MH_WEAK_DEFINES))
            continue;
        step.is_cached = is_cached(image);
        step.name = image->is_system ? hash_name(image->path, strlen(image->path)) : 0;
        step.identity = image->identity;
        step.digest = hash_name((const char *)&step, sizeof step);
    }
    return step.digest | 1;
}

static bool comes_from_user_cache(const struct image *image) {
    return image->cache == &user_cache.cache;
}

// A weak bind into a delay-init library activates it, so such binds have to be made afresh.
static uint64_t launch_coalescing_digest() {
    static uint64_t digest;
    if (digest)
        return digest;
    digest = coalescing_digest(comes_from_user_cache);
    for (size_t i = 0; i < images.count; i++)
        for (uint32_t link = 0; link < images.items[i]->link_count; link++)
            if (images.items[i]->links[link].kind & LINK_DELAY_INIT)
                digest = ~UINT64_C(1);
    return digest;
}

static bool is_prebound(const struct image *image) {
    const struct cache *cache = image->cache;
    if (cache->header->mapping.address != (uintptr_t)cache->header || context.launch_image_count ||
        interposer_count || context.forces_flat || fixups_are_traced())
        return false;
    for (uint32_t i = 0; i < image->macho.library_count; i++) {
        const struct cache_image *assumed = cache_link(cache, image->cached, i);
        if (assumed && (!image->links[i].image || image->links[i].image->cached != assumed))
            return false;
    }
    return !image->cached->coalescing || image->cached->coalescing == launch_coalescing_digest();
}

bool prepare_cached_image(struct image *image) {
    image->prebound = is_prebound(image);
    TRACE(TRACE_LOADERS, "%s the cache's bindings for %s", image->prebound ? "using" : "redoing",
          image->path);
    return protect_segments(image, image->cached->data);
}

bool image_visit_fixups(const struct image *image, struct macho_fixup_visitor *visitor,
                        struct macho_error *error) {
    if (image->source != IMAGE_CACHED)
        return macho_visit_fixups(&image->macho, visitor, error);
    return cache_visit_fixups(image->cache, image->cached, image->prebound, &image->macho, visitor,
                              error);
}
