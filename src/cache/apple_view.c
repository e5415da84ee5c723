#include "cache/apple_view.h"

#include "macho/commands.h"
#include "macho/symbols.h"

#include <err.h>

constexpr uint32_t MH_DYLIB_IN_CACHE = 0x80000000;

struct shifts {
    uint64_t address;  // what to add to an address
    uint32_t image;    // the image's offset in the file
    uint32_t linkedit; // what to add to a table's offset
    uint32_t symbols;  // the offset of the copied symbol table
    uint64_t preferred_address;
};

static void move_segment(struct segment_command *segment, const struct shifts *shifts) {
    struct section *sections = (struct section *)(segment + 1);
    for (uint32_t i = 0; i < segment->nsects; i++) {
        if (sections[i].offset)
            sections[i].offset = shifts->image + (sections[i].addr - shifts->preferred_address);
        sections[i].addr += shifts->address;
    }
    segment->fileoff = shifts->image + (segment->vmaddr - shifts->preferred_address);
    segment->vmaddr += shifts->address;
}

static void move_ranges(struct file_range *ranges, size_t count, const struct shifts *shifts) {
    for (size_t i = 0; i < count; i++)
        ranges[i].offset = ranges[i].size ? ranges[i].offset + shifts->linkedit : 0;
}

static void move_command(void *command, const struct shifts *shifts) {
    switch (((struct load_command *)command)->cmd) {
    case LC_SEGMENT_64:
        move_segment(command, shifts);
        break;
    case LC_SYMTAB:
        ((struct symtab_command *)command)->symoff = shifts->symbols;
        ((struct symtab_command *)command)->stroff += shifts->linkedit;
        break;
    case LC_DYSYMTAB: // six pairs of an offset and a count
        move_ranges((struct file_range *)&((struct dysymtab_command *)command)->tocoff, 6, shifts);
        break;
    case LC_DYLD_INFO:
    case LC_DYLD_INFO_ONLY:
        move_ranges(&((struct dyld_info_command *)command)->rebase, 5, shifts);
        break;
    case LC_DYLD_CHAINED_FIXUPS:
    case LC_DYLD_EXPORTS_TRIE:
    case LC_FUNCTION_STARTS:
    case LC_DATA_IN_CODE:
    case LC_CODE_SIGNATURE:
    case LC_SEGMENT_SPLIT_INFO:
        move_ranges(&((struct linkedit_data_command *)command)->data, 1, shifts);
        break;
    }
}

// The file moves as it grows, so a copy from it to itself goes by offsets.
static uint32_t duplicate(struct growing_bytes *file, size_t offset, size_t size) {
    size_t copy = append_bytes(file, nullptr, size, 8);
    if (size)
        memcpy(file->start + copy, file->start + offset, size);
    return (uint32_t)copy;
}

static uint32_t add_edited_header(struct cache_writer *writer, const struct cache_image *image) {
    struct growing_bytes *file = &writer->file;
    struct macho macho;
    struct macho_error error;
    if (!macho_parse((struct bytes){file->start + image->offset, image->span}, UINT64_MAX, &macho,
                     &error))
        errx(1, "a library changed while it was being read: %s", error.text);
    size_t commands_size = sizeof *macho.header + macho.header->sizeofcmds;
    struct shifts shifts = {writer->base + image->offset - macho.preferred_address, image->offset,
                            .preferred_address = macho.preferred_address};
    shifts.linkedit =
        image->offset + (macho.linkedit_address - macho.preferred_address) - macho.linkedit_offset;

    struct file_range table = macho.tables[MACHO_SYMBOLS];
    shifts.symbols = duplicate(file, (uint32_t)(table.offset + shifts.linkedit), table.size);
    struct nlist *symbols = (struct nlist *)(file->start + shifts.symbols);
    for (size_t i = 0; i < macho_symbol_count(&macho); i++)
        if ((symbols[i].n_type & (N_STAB | N_TYPE)) == N_SECT)
            symbols[i].n_value += shifts.address;

    uint32_t copy = duplicate(file, image->offset, commands_size);
    struct mach_header *header = (struct mach_header *)(file->start + copy);
    header->flags |= MH_DYLIB_IN_CACHE;
    for (const void *command = nullptr; (command = macho_next_command(header, command));)
        move_command((void *)command, &shifts);
    return copy;
}

uint32_t add_apple_view(struct cache_writer *writer) {
    uint32_t count = cache_writer_count(writer);
    size_t table =
        append_bytes(&writer->file, nullptr, count * sizeof(struct apple_cache_image), 8);
    for (uint32_t number = 0; number < count; number++) {
        const struct cache_image *image = cache_writer_record(writer, number);
        struct apple_cache_image entry = {writer->base + add_edited_header(writer, image),
                                          (uint64_t)image->identity.modified / 1000000000,
                                          image->identity.inode};
        entry.path_offset = (uint32_t)append_bytes(
            &writer->file, writer->hot.start + image->path.offset, image->path.size, 1);
        ((struct apple_cache_image *)(writer->file.start + table))[number] = entry;
    }
    return (uint32_t)table;
}
