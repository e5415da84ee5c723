#include "cache/reader.h"

#include "macho/fixup_walk.h"
#include "macho/name_hash.h"

#include <limits.h>

void cache_magic(uint32_t cpu_type, char magic[static 16]) {
    strcpy(magic, cpu_type == CPU_TYPE_ARM64 ? "dyld_v1   arm64" : "dyld_v1  x86_64");
}

static bool holds(uint64_t tables_size, struct file_range range, size_t item_size) {
    return range_fits(range.offset, range.size, tables_size) && range.size % item_size == 0 &&
           range.offset % 8 == 0;
}

bool cache_check_header(const struct cache_header *header, uint64_t file_size, uint32_t cpu_type,
                        struct macho_error *error) {
    const struct cache_contents *contents = &header->contents;
    char magic[16];
    cache_magic(cpu_type, magic);
    if (file_size < sizeof *header || memcmp(header->apple.magic, magic, sizeof magic) != 0)
        return macho_fail(error, "it is not a shared cache for this architecture");
    if (memcmp(contents->producer, CACHE_PRODUCER, sizeof CACHE_PRODUCER) != 0)
        return macho_fail(error, "it was not written by this release of mydyld");
    if (header->mapping.size != file_size)
        return macho_fail(error, "it is truncated");
    uint64_t tables_size = file_size - contents->tables_offset;
    if (contents->tables_offset > file_size || contents->tables_offset % 8 ||
        contents->cpu_type != cpu_type || header->mapping.address % macho_page_size(cpu_type) ||
        !holds(tables_size, contents->records, sizeof(struct cache_image)) ||
        !holds(tables_size, contents->by_file, sizeof(uint32_t)) ||
        contents->records.size / sizeof(struct cache_image) != contents->by_file.size / 4)
        return macho_fail(error, "its tables are damaged");
    return true;
}

struct cache cache_attach(const void *start) {
    const struct cache_header *header = start;
    const struct cache_contents *contents = &header->contents;
    const uint8_t *tables = (const uint8_t *)start + contents->tables_offset;
    return (struct cache){header,
                          {tables, header->mapping.size - contents->tables_offset},
                          (const void *)(tables + contents->records.offset),
                          (const void *)(tables + contents->by_file.offset),
                          contents->by_file.size / sizeof(uint32_t)};
}

// Were two images to overlap, the fixups of one could change the checked commands of the other.
bool cache_check_records(const struct cache *cache, struct macho_error *error) {
    uint64_t end = sizeof *cache->header;
    for (uint32_t i = 0; i < cache->image_count; i++) {
        if (cache->images[i].offset < end)
            return macho_fail(error, "its images overlap");
        end = (uint64_t)cache->images[i].offset + cache->images[i].span;
        if (end > cache->header->contents.tables_offset ||
            !range_fits(cache->images[i].data.offset, cache->images[i].data.size,
                        cache->images[i].span))
            return macho_fail(error, "its tables are damaged");
    }
    return true;
}

static const struct cache_image *image_numbered(const struct cache *cache, uint32_t number) {
    return number < cache->image_count ? &cache->images[number] : nullptr;
}

const struct cache_image *cache_image_of_file(const struct cache *cache,
                                              struct file_identity identity) {
    for (uint32_t low = 0, high = cache->image_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const struct cache_image *image = image_numbered(cache, cache->by_file[middle]);
        if (!image)
            return nullptr;
        int order = compare_files(identity, image->identity);
        if (order == 0)
            return image->is_system ? nullptr : image;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return nullptr;
}

const char *cache_image_path(const struct cache *cache, const struct cache_image *image) {
    struct file_range path = image->path;
    if (!holds(cache->tables.size, path, 1) || path.size > PATH_MAX)
        return "";
    return read_string(&(struct reader){cache->tables.start + path.offset,
                                        cache->tables.start + path.offset + path.size});
}

// The system libraries come first.
const struct cache_image *cache_system_image(const struct cache *cache, const char *install_name) {
    for (uint32_t i = 0; i < cache->image_count && cache->images[i].is_system; i++)
        if (strcmp(cache_image_path(cache, &cache->images[i]), install_name) == 0)
            return &cache->images[i];
    return nullptr;
}

static bool holds_fixups(const struct cache *cache, const struct cache_fixups *list) {
    return holds(cache->tables.size, list->imports, sizeof(struct cache_import)) &&
           holds(cache->tables.size, list->fixups, sizeof(struct cache_fixup));
}

bool cache_parse_image(const struct cache *cache, const struct cache_image *image,
                       struct macho *macho, struct macho_error *error) {
    const struct cache_contents *contents = &cache->header->contents;
    if (!range_fits(image->offset, image->span, contents->tables_offset) ||
        image->offset % macho_page_size(contents->cpu_type) ||
        !holds(cache->tables.size, image->links, sizeof(uint32_t)) ||
        !holds(cache->tables.size, image->exports, 1) || !holds_fixups(cache, &image->open) ||
        !holds_fixups(cache, &image->all))
        return macho_fail(error, "its record in the cache is damaged");
    const uint8_t *header = (const uint8_t *)cache->header + image->offset;
    if (!macho_parse((struct bytes){header, image->span}, UINT64_MAX, macho, error))
        return false;
    if (macho->header->cputype != contents->cpu_type || macho->span != image->span ||
        macho->library_count != image->links.size / sizeof(uint32_t))
        return macho_fail(error, "its record in the cache does not match it");
    macho_attach(macho, header);
    return true;
}

const struct cache_image *cache_link(const struct cache *cache, const struct cache_image *image,
                                     uint32_t link) {
    const uint32_t *links = (const void *)(cache->tables.start + image->links.offset);
    return image_numbered(cache, links[link]);
}

struct fixup_source {
    struct bytes tables;
    const struct cache_fixups *list;
};

static bool announce_imports(struct fixup_walk *walk, struct bytes tables,
                             struct file_range range) {
    const struct cache_import *import = (const void *)(tables.start + range.offset);
    for (size_t left = range.size / sizeof *import; left; left--, import++) {
        if (!range_fits(import->name, import->length + UINT64_C(1), tables.size) ||
            tables.start[(size_t)import->name + import->length])
            return macho_fail(walk->error, "an import's name in the shared cache is damaged");
        if (!fixup_announce(walk, &(struct macho_import){(const char *)tables.start + import->name,
                                                         import->length, import->ordinal,
                                                         import->flags, import->addend}))
            return false;
    }
    return true;
}

static bool walk_cached_fixups(struct fixup_walk *walk) {
    const struct fixup_source *source = walk->source;
    if (!announce_imports(walk, source->tables, source->list->imports))
        return false;
    const struct cache_fixup *fixup =
        (const void *)(source->tables.start + source->list->fixups.offset);
    for (size_t left = source->list->fixups.size / sizeof *fixup; left; left--, fixup++) {
        if (!fixup_select_segment_at(walk, fixup->place) || !fixup_allow(walk, fixup->place))
            return false;
        if (fixup->import == CACHE_REBASE)
            walk->visitor->rebase(walk->visitor, fixup->place, fixup->operand);
        else if (fixup->import < walk->import_count)
            walk->visitor->bind(walk->visitor, fixup->place, fixup->import,
                                (int64_t)fixup->operand);
        else
            return macho_fail(walk->error, "a bind in the shared cache is damaged");
    }
    return true;
}

bool cache_visit_fixups(const struct cache *cache, const struct cache_image *image, bool only_open,
                        const struct macho *macho, struct macho_fixup_visitor *visitor,
                        struct macho_error *error) {
    struct fixup_source source = {cache->tables, only_open ? &image->open : &image->all};
    return run_fixup_walk(walk_cached_fixups, &source, macho, visitor, error);
}

// It only has to show damage and tell builds apart, so it need not be a slow, cryptographic hash.
void cache_digest(struct bytes file, uint8_t uuid[static 16]) {
    const size_t start = offsetof(struct apple_cache_header, uuid), end = start + 16;
    const char *text = (const char *)file.start;
    size_t middle = end + (file.size - end) / 2;
    struct partial_hash first =
        hash_more(hash_more(EMPTY_NAME_HASH, text, start), text + end, middle - end);
    uint64_t halves[] = {finish_hash(first),
                         finish_hash(hash_more(first, text + middle, file.size - middle))};
    memcpy(uuid, halves, sizeof halves);
}
