#include "tools/cache/prebind.h"

#include "loader/context.h"
#include "loader/resolve.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"
#include "loader/support/table.h"
#include "macho/commands.h"
#include "tools/cache/progress.h"
#include "tools/cache/wanted_exports.h"

#include <err.h>

// Zero-filled memory takes room in the file, so an image with much of it stays out.
enum { MAX_UNFILLED_BYTES = 64 << 20 };

// A larger system library, as ICU with its data is, stays in the cache that ships.
enum { MAX_COPIED_SYSTEM_BYTES = 16 << 20 };

// While a program is loaded, an image's `mark` is its number in the cache, plus one; or 0.
static bool is_cached(const struct image *image) { return image && image->mark; }
static uint32_t number_of(const struct image *image) { return (uint32_t)image->mark - 1; }

static void need(bool allocated) {
    if (!allocated)
        errx(1, "out of memory");
}

struct prebinder {
    struct macho_fixup_visitor visitor;
    struct cache_writer *writer;
    struct image *image;
    LIST(struct macho_import) imports, open_imports;
    LIST(struct cache_fixup) fixups, open_fixups;
};

static bool keep_import(struct macho_fixup_visitor *self, const struct macho_import *import) {
    return LIST_PUSH(&((struct prebinder *)self)->imports, *import);
}

static void keep_bind(struct macho_fixup_visitor *self, uint64_t place, size_t import,
                      int64_t addend) {
    need(LIST_PUSH(&((struct prebinder *)self)->fixups,
                   (struct cache_fixup){(uint32_t)place, (uint32_t)import, (uint64_t)addend}));
}

static void keep_rebase(struct macho_fixup_visitor *self, uint64_t place, uint64_t target) {
    keep_bind(self, place, CACHE_REBASE, (int64_t)target);
}

struct outcome {
    enum { SETTLED, OPEN, NO_EFFECT } kind;
    uint64_t address;     // if it is settled
    uint32_t open_number; // plus one, once it has been added to the open imports
};

static uint64_t cached_address(struct cache_writer *writer, const struct image *image) {
    return writer->base + cache_writer_record(writer, number_of(image))->offset;
}

// An import is settled if a launch can tell, without looking it up, that it would get the same
// answer: from the image's own links, or for a weak definition from the coalescing digest.
static struct outcome settle(const struct prebinder *prebinder, const struct macho_import *import) {
    struct binding binding = {*import};
    const struct definition *found = &binding.definition;
    resolve_import(prebinder->image, symbol_of(import), &binding);
    if (binding.resolution == UNRESOLVED_OVERRIDE)
        return (struct outcome){NO_EFFECT};
    // Nothing calls it, since lazy pointers are bound too; patching it would dirty a page per
    // image.
    if (binding.resolution == RESOLVED && found->image->source == IMAGE_BUILT_IN &&
        strcmp(import->name, "dyld_stub_binder") == 0)
        return (struct outcome){SETTLED};
    if (binding.resolution != RESOLVED || found->reexported || !is_cached(found->image) ||
        import->ordinal == ORDINAL_PROGRAM || import_is_flat(prebinder->image, import))
        return (struct outcome){OPEN};
    uint64_t shift = cached_address(prebinder->writer, found->image) - image_base(found->image);
    return (struct outcome){SETTLED, found->address + (found->is_absolute ? 0 : shift) +
                                         (uint64_t)import->addend};
}

static void leave_open(struct prebinder *prebinder, struct cache_fixup fixup,
                       struct outcome *outcome) {
    if (!outcome->open_number) {
        need(LIST_PUSH(&prebinder->open_imports, prebinder->imports.items[fixup.import]));
        outcome->open_number = (uint32_t)prebinder->open_imports.count;
    }
    fixup.import = outcome->open_number - 1;
    need(LIST_PUSH(&prebinder->open_fixups, fixup));
}

// Several fixups may share a place, and the last that has an effect decides it.
static void decide_places(struct prebinder *prebinder, struct outcome *outcomes) {
    const struct image *image = prebinder->image;
    struct cache_writer *writer = prebinder->writer;
    uint8_t *copy = writer->file.start + cache_writer_record(writer, number_of(image))->offset;
    struct outcome rebase = {SETTLED,
                             cached_address(writer, image) - image->macho.preferred_address};
    struct table decided = {};
    for (size_t i = prebinder->fixups.count; i--;) {
        struct cache_fixup fixup = prebinder->fixups.items[i];
        struct outcome *outcome = fixup.import == CACHE_REBASE ? &rebase : &outcomes[fixup.import];
        uint64_t key = hash_number(fixup.place);
        if (outcome->kind == NO_EFFECT || table_find(&decided, key, nullptr))
            continue;
        need(table_add(&decided, key, copy));
        uint64_t value = outcome->kind == SETTLED ? outcome->address + fixup.operand : 0;
        memcpy(copy + fixup.place, &value, sizeof value);
        if (outcome->kind == OPEN)
            leave_open(prebinder, fixup, outcome);
    }
    table_clear(&decided);
}

static void write_binding(const struct prebinder *prebinder) {
    const struct image *image = prebinder->image;
    uint32_t count = image->macho.library_count,
             *links = loader_allocate((count + 1) * sizeof *links);
    need(links);
    for (uint32_t i = 0; i < count; i++)
        links[i] =
            is_cached(image->links[i].image) ? number_of(image->links[i].image) : CACHE_NOT_CACHED;
    struct fixup_list open = {prebinder->open_imports.items, prebinder->open_fixups.items,
                              prebinder->open_imports.count, prebinder->open_fixups.count};
    struct fixup_list all = {prebinder->imports.items, prebinder->fixups.items,
                             prebinder->imports.count, prebinder->fixups.count};
    cache_writer_set_binding(prebinder->writer, number_of(image), links, count, &open, &all);
    loader_free(links);
}

static bool prebind(struct cache_writer *writer, struct image *image, uint64_t coalescing) {
    static struct prebinder prebinder = {{keep_import, keep_bind, keep_rebase}};
    prebinder.writer = writer;
    prebinder.image = image;
    prebinder.imports.count = prebinder.open_imports.count = 0;
    prebinder.fixups.count = prebinder.open_fixups.count = 0;
    struct macho_error error;
    if (!image_visit_fixups(image, &prebinder.visitor, &error))
        return error.text[0] && fail_malformed(image, error.text);

    struct outcome *outcomes = loader_allocate((prebinder.imports.count + 1) * sizeof *outcomes);
    need(outcomes);
    for (size_t i = 0; i < prebinder.imports.count; i++) {
        outcomes[i] = settle(&prebinder, &prebinder.imports.items[i]);
        if (prebinder.imports.items[i].ordinal == ORDINAL_WEAK_DEFINITION)
            cache_writer_record(writer, number_of(image))->coalescing = coalescing;
    }
    decide_places(&prebinder, outcomes);
    write_binding(&prebinder);
    loader_free(outcomes);
    return true;
}

static const char *cached_path(const struct image *image) {
    return image->is_system ? macho_string(&image->macho, image->macho.install_name) : image->path;
}

static uint64_t mark_if_present(struct cache_writer *writer, const struct image *image,
                                uint32_t count) {
    for (uint32_t number = 0; number < count; number++) {
        const struct cache_image *record = cache_writer_record(writer, number);
        const char *path = (const char *)writer->hot.start + record->path.offset;
        if (image->is_system ? record->is_system && strcmp(path, cached_path(image)) == 0
                             : compare_files(record->identity, image->identity) == 0)
            return number + 1;
    }
    return 0;
}

static bool is_worth_caching(const struct cache_writer *writer, const struct image *image) {
    if (image->source == IMAGE_CACHED && image->macho.span > MAX_COPIED_SYSTEM_BYTES)
        return false;
    uint64_t from_file = 0;
    FOR_EACH_SEGMENT (segment, &image->macho)
        from_file += segment->filesize;
    return image->macho.span <= from_file + MAX_UNFILLED_BYTES &&
           writer->file.size + image->macho.span <= CACHE_MAX_IMAGE_BYTES;
}

bool add_loaded_images(struct cache_writer *writer) {
    uint32_t earlier = cache_writer_count(writer);
    for (size_t i = 0; i < images.count; i++) {
        struct image *image = images.items[i];
        image->mark = 0;
        if (!image_is_mapped(image) || !image->macho.install_name)
            continue;
        image->mark = mark_if_present(writer, image, earlier);
        if (!image->mark && is_worth_caching(writer, image))
            image->mark = 1 + cache_writer_add_image(writer, &image->macho, cached_path(image),
                                                     image->identity, image->is_system);
    }
    uint64_t coalescing = coalescing_digest(is_cached);
    for (size_t i = 0; i < images.count; i++) {
        struct image *image = images.items[i];
        show_progress(i, images.count, image_leaf(image));
        if (is_cached(image) && number_of(image) >= earlier && !prebind(writer, image, coalescing))
            return false;
    }
    return add_wanted_exports(writer, earlier, number_of);
}
