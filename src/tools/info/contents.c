#include "tools/info/contents.h"

#include "macho/commands.h"

#include <stdlib.h>

enum { MAX_NAME = 4096, NAME_BYTES_PER_FILE_BYTE = 16 };

struct collector {
    struct fixup_observer observer;
    struct contents *contents;
    uint64_t name_bytes_left;
};

uint64_t file_bytes(const struct image *image) {
    uint64_t bytes = 0;
    FOR_EACH_SEGMENT (segment, &image->macho)
        bytes += segment_is_mapped(segment) ? segment->filesize : 0;
    return bytes;
}

static bool keep_import(struct fixup_observer *self, size_t number, const struct binding *binding) {
    struct collector *collector = (struct collector *)self;
    if (binding->import.length > collector->name_bytes_left || number == INT32_MAX)
        return fail("malformed mach-o file: its imports repeat their names beyond reason");
    collector->name_bytes_left -= binding->import.length;
    APPEND(&collector->contents->imports, *binding);
    return true;
}

static void keep_pointer(struct fixup_observer *self, const struct fixup *fixup) {
    struct contents *contents = ((struct collector *)self)->contents;
    const struct macho *macho = &contents->image->macho;
    struct pointer pointer = {macho->preferred_address + fixup->place,
                              fixup->value - macho_slide(macho), 0, NO_IMPORT,
                              (uint32_t)contents->pointers.count};
    if (fixup->binding) {
        pointer.import = (int32_t)fixup->import_number;
        pointer.addend = (int64_t)((uint64_t)fixup->addend + fixup->binding->import.addend);
    }
    APPEND(&contents->pointers, pointer);
}

static void ignore_pointer(struct fixup_observer *, const struct fixup *) {}

static bool collect(struct image *image, struct contents *contents,
                    void (*on_pointer)(struct fixup_observer *, const struct fixup *)) {
    *contents = (struct contents){image};
    struct collector collector = {
        {keep_import, on_pointer}, contents, file_bytes(image) * NAME_BYTES_PER_FILE_BYTE};
    return !image_is_mapped(image) || evaluate_fixups(image, &collector.observer);
}

bool read_imports(struct image *image, struct contents *contents) {
    return collect(image, contents, ignore_pointer);
}

static int compare_pointers(const void *left, const void *right) {
    const struct pointer *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bool read_contents(struct image *image, struct contents *contents) {
    if (!collect(image, contents, keep_pointer))
        return false;
    if (contents->pointers.count)
        qsort(contents->pointers.items, contents->pointers.count, sizeof(struct pointer),
              compare_pointers);
    return true;
}

void free_contents(struct contents *contents) {
    loader_free(contents->imports.items);
    loader_free(contents->pointers.items);
}

static int compare_imports(const void *left, const void *right) {
    const struct macho_import *a = &((const struct binding *)left)->import;
    const struct macho_import *b = &((const struct binding *)right)->import;
    if (a->ordinal != b->ordinal)
        return (unsigned)a->ordinal < (unsigned)b->ordinal ? -1 : 1;
    return strcmp(a->name, b->name);
}

// Of two uses of a name, the one that tolerates its absence less is kept.
void merge_imports(struct contents *contents) {
    struct binding *imports = contents->imports.items;
    if (!contents->imports.count)
        return;
    qsort(imports, contents->imports.count, sizeof *imports, compare_imports);
    size_t last = 0;
    for (size_t i = 1; i < contents->imports.count; i++) {
        if (compare_imports(&imports[last], &imports[i]) != 0)
            imports[++last] = imports[i];
        else if (imports[i].resolution > imports[last].resolution ||
                 (imports[i].resolution == imports[last].resolution &&
                  imports[i].import.flags < imports[last].import.flags))
            imports[last] = imports[i];
    }
    contents->imports.count = last + 1;
}

const char *ordinal_name(const struct image *image, int ordinal) {
    static const char *const special[] = {[-ORDINAL_SELF] = "this image",
                                          [-ORDINAL_PROGRAM] = "main executable",
                                          [-ORDINAL_FLAT] = "flat namespace",
                                          [-ORDINAL_WEAK_DEFINITION] = "weak definitions"};
    static uint64_t named; // the image's sequence
    static LIST(const char *) names;
    if (ordinal <= 0)
        return special[-ordinal];
    if (named != image->sequence) {
        named = image->sequence;
        names.count = 0;
        for (struct macho_library library = {}; macho_next_library(image->macho.header, &library);)
            APPEND(&names, library.name);
    }
    return (size_t)ordinal <= names.count ? names.items[ordinal - 1] : "unknown";
}

const struct segment_command *segment_at(const struct image *image, uint64_t address) {
    static uint64_t listed; // the image's sequence
    static LIST(const struct segment_command *) segments;
    if (listed != image->sequence) {
        listed = image->sequence;
        segments.count = 0;
        FOR_EACH_SEGMENT (segment, &image->macho)
            if (segment_is_mapped(segment))
                APPEND(&segments, segment);
    }
    for (size_t i = 0; i < segments.count; i++)
        if (address - segments.items[i]->vmaddr < segments.items[i]->vmsize)
            return segments.items[i];
    return nullptr;
}

struct bytes bytes_at(const struct image *image, uint64_t address) {
    const struct segment_command *segment = segment_at(image, address);
    if (!segment || !(segment->initprot & VM_PROT_READ) ||
        address - segment->vmaddr >= segment->filesize)
        return (struct bytes){(const uint8_t *)"", 0};
    return (struct bytes){macho_at(&image->macho, address),
                          segment->filesize - (address - segment->vmaddr)};
}

// The last fixup at a place wins. A program that is never slid needs none for its own addresses.
struct pointer pointer_at(const struct contents *contents, uint64_t address) {
    const struct pointer *pointers = contents->pointers.items;
    size_t after = 0;
    for (size_t high = contents->pointers.count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (pointers[middle].address <= address)
            after = middle + 1;
        else
            high = middle;
    }
    if (after && pointers[after - 1].address == address)
        return pointers[after - 1];
    struct reader reader = reader_at(bytes_at(contents->image, address), 0);
    return (struct pointer){address, read_integer(&reader, 8), 0, NO_IMPORT};
}

const char *name_in(struct bytes bytes, uint64_t offset) {
    if (offset >= bytes.size)
        return nullptr;
    size_t room = bytes.size - offset < MAX_NAME ? bytes.size - offset : MAX_NAME;
    return memchr(bytes.start + offset, 0, room) ? (const char *)bytes.start + offset : nullptr;
}
