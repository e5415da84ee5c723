#include "cache/writer.h"

#include "cache/apple_view.h"
#include "cache/reader.h"
#include "macho/commands.h"

#include <err.h>
#include <stdlib.h>

size_t append_bytes(struct growing_bytes *to, const void *bytes, size_t size, size_t alignment) {
    size_t offset = round_up(to->size, alignment);
    if (!to->start || offset + size > to->capacity) {
        to->capacity = offset + size + to->capacity / 2 + 1;
        uint8_t *moved = realloc(to->start, to->capacity);
        if (!moved)
            errx(1, "out of memory");
        to->start = moved;
    }
    memset(to->start + to->size, 0, offset - to->size + (bytes ? 0 : size));
    if (bytes)
        memcpy(to->start + offset, bytes, size);
    to->size = offset + size;
    return offset;
}

static struct file_range add_table(struct growing_bytes *to, const void *bytes, size_t size) {
    return (struct file_range){(uint32_t)append_bytes(to, bytes, size, 8), (uint32_t)size};
}

void cache_writer_start(struct cache_writer *writer, struct macho_arch arch, uint64_t base) {
    *writer = (struct cache_writer){arch, base};
    append_bytes(&writer->file, nullptr, sizeof(struct cache_header), 1);
}

static struct file_range writable_range(const struct macho *macho) {
    uint64_t start = macho->span, end = 0;
    FOR_EACH_SEGMENT (segment, macho) {
        uint64_t offset = segment->vmaddr - macho->preferred_address;
        if (!macho_segment_takes_fixups(macho, segment))
            continue;
        start = offset < start ? offset : start;
        end = offset + segment->vmsize > end ? offset + segment->vmsize : end;
    }
    uint64_t page_size = macho_page_size(macho->header->cputype);
    return (struct file_range){start, end ? round_up(end - start, page_size) : 0};
}

uint32_t cache_writer_add_image(struct cache_writer *writer, const struct macho *macho,
                                const char *path, struct file_identity identity, bool is_system) {
    struct cache_image image = {.is_system = is_system, .span = (uint32_t)macho->span};
    image.identity = is_system ? (struct file_identity){} : identity;
    image.offset = append_bytes(&writer->file, nullptr, macho->span, CACHE_IMAGE_ALIGNMENT);
    image.data = writable_range(macho);
    image.path = add_table(&writer->hot, path, strlen(path) + 1);
    FOR_EACH_SEGMENT (segment, macho)
        if (segment_is_mapped(segment) && segment->initprot & VM_PROT_READ)
            memcpy(writer->file.start + image.offset + (segment->vmaddr - macho->preferred_address),
                   macho_at(macho, segment->vmaddr), segment->filesize);
    append_bytes(&writer->records, &image, sizeof image, 1);
    return cache_writer_count(writer) - 1;
}

static struct cache_fixups add_list(struct growing_bytes *to, const struct fixup_list *list) {
    struct cache_fixups ranges = {
        add_table(to, nullptr, list->import_count * sizeof(struct cache_import)),
        add_table(to, list->fixups, list->fixup_count * sizeof *list->fixups)};
    for (size_t i = 0; i < list->import_count; i++) {
        const struct macho_import *import = &list->imports[i];
        uint32_t name = append_bytes(to, import->name, import->length + 1, 1);
        ((struct cache_import *)(to->start + ranges.imports.offset))[i] = (struct cache_import){
            name, (uint32_t)import->length, import->ordinal, import->flags, import->addend};
    }
    return ranges;
}

void cache_writer_set_binding(struct cache_writer *writer, uint32_t number, const uint32_t *links,
                              size_t link_count, const struct fixup_list *open,
                              const struct fixup_list *all) {
    struct cache_image *image = cache_writer_record(writer, number);
    image->links = add_table(&writer->hot, links, link_count * sizeof *links);
    image->open = add_list(&writer->hot, open);
    image->all = add_list(&writer->cold, all);
}

void cache_writer_set_exports(struct cache_writer *writer, uint32_t number, struct bytes index) {
    cache_writer_record(writer, number)->exports = add_table(&writer->hot, index.start, index.size);
}

// The cold tables go after the hot ones, so all that refers to them moves.
static void join_tables(struct cache_writer *writer) {
    uint32_t shift = add_table(&writer->hot, writer->cold.start, writer->cold.size).offset;
    for (uint32_t number = 0; number < cache_writer_count(writer); number++) {
        struct cache_fixups *all = &cache_writer_record(writer, number)->all;
        all->imports.offset += shift;
        all->fixups.offset += shift;
        struct cache_import *imports = (void *)(writer->hot.start + all->imports.offset);
        for (size_t i = 0; i < all->imports.size / sizeof *imports; i++)
            imports[i].name += shift;
    }
}

static int compare_numbers_by_file(const void *left, const void *right, void *writer) {
    return compare_files(cache_writer_record(writer, *(const uint32_t *)left)->identity,
                         cache_writer_record(writer, *(const uint32_t *)right)->identity);
}

static struct file_range add_file_index(struct cache_writer *writer) {
    uint32_t count = cache_writer_count(writer);
    struct file_range range = add_table(&writer->hot, nullptr, count * sizeof count);
    uint32_t *numbers = (uint32_t *)(writer->hot.start + range.offset);
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = i;
    qsort_r(numbers, count, sizeof *numbers, compare_numbers_by_file, writer);
    return range;
}

bool cache_writer_finish(struct cache_writer *writer, bool keeps_base,
                         const uint8_t system_uuid[16]) {
    struct cache_header header = {
        .contents = {CACHE_PRODUCER, writer->arch.type, writer->arch.subtype, keeps_base}};
    header.apple.images_offset = add_apple_view(writer);
    if (writer->file.size + writer->hot.size + writer->cold.size + 2 * writer->records.size >
        UINT32_MAX - (1 << 20))
        return false;

    header.contents.by_file = add_file_index(writer);
    header.contents.records = add_table(&writer->hot, nullptr, writer->records.size);
    join_tables(writer);
    if (writer->records.size)
        memcpy(writer->hot.start + header.contents.records.offset, writer->records.start,
               writer->records.size);
    uint64_t page_size = macho_page_size(writer->arch.type);
    header.contents.tables_offset =
        append_bytes(&writer->file, writer->hot.start, writer->hot.size, page_size);
    append_bytes(&writer->file, nullptr, 0, page_size);
    memcpy(header.contents.system_uuid, system_uuid, sizeof header.contents.system_uuid);

    cache_magic(writer->arch.type, header.apple.magic);
    header.apple.mapping_offset = offsetof(struct cache_header, mapping);
    header.apple.mapping_count = 1;
    header.apple.image_count = cache_writer_count(writer);
    header.apple.region_start = writer->base;
    header.apple.region_size = writer->file.size;
    header.mapping =
        (struct apple_cache_mapping){writer->base, writer->file.size, 0,
                                     VM_PROT_READ | VM_PROT_WRITE | VM_PROT_EXECUTE, VM_PROT_READ};
    memcpy(writer->file.start, &header, sizeof header);
    cache_digest((struct bytes){writer->file.start, writer->file.size},
                 ((struct cache_header *)writer->file.start)->apple.uuid);
    return true;
}
