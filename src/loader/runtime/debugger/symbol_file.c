#include "loader/runtime/debugger/symbol_file.h"

#include "arch/debugger.h"
#include "loader/runtime/debugger/call_frames.h"
#include "macho/commands.h"
#include "macho/symbols.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_NUMBERED_SECTIONS = UINT8_MAX, ADDED_SECTIONS = 3 };

struct symbol {
    uintptr_t address;
    const char *name; // null for a function whose name has been stripped
    uint8_t section;
};

// The image's sections keep their numbers, which count from 1 in both formats.
struct writer {
    const struct macho *macho;
    struct unwind_sources unwind;
    LIST(struct symbol) symbols;
    Elf64_Shdr sections[1 + MAX_NUMBERED_SECTIONS + ADDED_SECTIONS];
    unsigned section_count;
    struct buffer file, names, symbol_table, call_frames;
};

static uint32_t add_name(struct writer *writer, const char *name) {
    return buffer_add(&writer->names, name, strlen(name) + 1);
}

static void set_contents(struct writer *writer, Elf64_Shdr *section, struct bytes contents) {
    buffer_align(&writer->file, 0);
    section->sh_offset = buffer_add(&writer->file, contents.start, contents.size);
    section->sh_size = contents.size;
}

static void add_image_section(struct writer *writer, const struct segment_command *segment,
                              const struct section *section) {
    Elf64_Shdr *added = &writer->sections[writer->section_count++];
    if (!segment_is_mapped(segment) || !(segment->initprot & VM_PROT_READ))
        return;
    struct bytes contents = {macho_at(writer->macho, section->addr), section->size};
    bool is_code = section->flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS);
    char name[sizeof section->sectname];
    snprintf(name, sizeof name, ".%.14s", section->sectname + 2); // __text becomes .text
    *added = (Elf64_Shdr){add_name(writer, name), SHT_NOBITS,
                          SHF_ALLOC | (is_code ? SHF_EXECINSTR : SHF_WRITE),
                          (uintptr_t)contents.start, .sh_size = contents.size};
    if (macho_name_is(section->sectname, "__unwind_info"))
        writer->unwind.compact = contents;
    if (macho_name_is(section->sectname, "__eh_frame")) {
        added->sh_type = SHT_PROGBITS;
        set_contents(writer, added, writer->unwind.dwarf = contents);
    }
}

static bool section_holds(const struct writer *writer, unsigned number, uintptr_t address) {
    const Elf64_Shdr *section = &writer->sections[number];
    return address - section->sh_addr < section->sh_size;
}

static void collect(struct writer *writer, struct symbol symbol) {
    if (!section_holds(writer, symbol.section, symbol.address))
        return;
    if (!LIST_PUSH(&writer->symbols, symbol))
        writer->file.incomplete = true;
}

static void collect_named_symbols(struct writer *writer) {
    const struct macho *macho = writer->macho;
    for (size_t i = 0; i < macho_symbol_count(macho); i++) {
        const struct nlist *symbol = &macho_symbols(macho)[i];
        const char *name = macho_symbol_name(macho, symbol);
        if ((symbol->n_type & (N_STAB | N_TYPE)) == N_SECT && name[0])
            collect(writer, (struct symbol){symbol->n_value + macho_slide(macho),
                                            name + (name[0] == '_'), symbol->n_sect});
    }
}

// The table, which stripping leaves, holds the distance from each function to the next.
static void collect_function_starts(struct writer *writer) {
    struct reader table = reader_at(macho_table(writer->macho, MACHO_FUNCTION_STARTS), 0);
    uintptr_t address = (uintptr_t)writer->macho->header;
    for (uint64_t distance; (distance = read_uleb(&table)) && !table.overrun;) {
        address += distance;
        unsigned section = writer->section_count - 1;
        while (section && !section_holds(writer, section, address))
            section--;
        collect(writer, (struct symbol){address, nullptr, section});
    }
}

// Where Go has stripped a program, all of its code is then one function with a frame pointer.
static void collect_section_starts(struct writer *writer) {
    for (unsigned i = 1; i < writer->section_count; i++)
        if (writer->sections[i].sh_flags & SHF_EXECINSTR)
            collect(writer, (struct symbol){writer->sections[i].sh_addr, nullptr, i});
}

// At one address, those with a name come first.
static int compare_symbols(const void *left, const void *right) {
    const struct symbol *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return !a->name - !b->name;
}

static void add_symbol(struct writer *writer, const struct symbol *symbol, size_t size) {
    char made_up[sizeof "unnamed_0123456789abcdef"];
    if (!symbol->name)
        snprintf(made_up, sizeof made_up, "unnamed_%lx",
                 symbol->address - macho_slide(writer->macho));
    bool is_code = writer->sections[symbol->section].sh_flags & SHF_EXECINSTR;
    Elf64_Sym entry = {.st_name = add_name(writer, symbol->name ? symbol->name : made_up),
                       .st_info = ELF64_ST_INFO(STB_GLOBAL, is_code ? STT_FUNC : STT_OBJECT),
                       .st_shndx = symbol->section,
                       .st_value = symbol->address,
                       .st_size = size};
    buffer_add(&writer->symbol_table, &entry, sizeof entry);
}

// Mach-O records no sizes: what lies at an address runs up to the next one, or its section's end.
static void add_symbols_and_call_frames(struct writer *writer) {
    struct symbol *symbols = writer->symbols.items;
    size_t count = writer->symbols.count;
    if (count)
        qsort(symbols, count, sizeof *symbols, compare_symbols);
    buffer_add(&writer->symbol_table, &(Elf64_Sym){}, sizeof(Elf64_Sym));
    begin_call_frames(&writer->call_frames);
    for (size_t first = 0, next = 0; first < count; first = next) {
        const Elf64_Shdr *section = &writer->sections[symbols[first].section];
        uintptr_t start = symbols[first].address, end = section->sh_addr + section->sh_size;
        while (next < count && symbols[next].address == start)
            next++;
        if (next < count && symbols[next].address < end)
            end = symbols[next].address;
        for (size_t i = first; i < next && (i == first || symbols[i].name); i++)
            add_symbol(writer, &symbols[i], end - start);
        if (section->sh_flags & SHF_EXECINSTR)
            add_call_frame(&writer->call_frames, &writer->unwind,
                           (struct bytes){(const uint8_t *)start, end - start});
    }
}

// Frees the contents.
static void add_table(struct writer *writer, const char *name, Elf64_Shdr section,
                      struct buffer *contents) {
    section.sh_name = add_name(writer, name);
    set_contents(writer, &section, (struct bytes){contents->bytes.items, contents->bytes.count});
    writer->sections[writer->section_count++] = section;
    writer->file.incomplete |= contents->incomplete;
    loader_free(contents->bytes.items);
}

static void finish_file(struct writer *writer) {
    unsigned names = writer->section_count + 2;
    add_table(writer, ".debug_frame", (Elf64_Shdr){.sh_type = SHT_PROGBITS}, &writer->call_frames);
    add_table(
        writer, ".symtab",
        (Elf64_Shdr){
            .sh_type = SHT_SYMTAB, .sh_link = names, .sh_info = 1, .sh_entsize = sizeof(Elf64_Sym)},
        &writer->symbol_table);
    add_table(writer, ".strtab", (Elf64_Shdr){.sh_type = SHT_STRTAB}, &writer->names);
    buffer_align(&writer->file, 0);
    Elf64_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_machine = arch_elf_machine,
        .e_version = EV_CURRENT,
        .e_shoff =
            buffer_add(&writer->file, writer->sections, writer->section_count * sizeof(Elf64_Shdr)),
        .e_ehsize = sizeof header,
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = writer->section_count,
        .e_shstrndx = names,
    };
    buffer_replace(&writer->file, 0, &header, sizeof header);
}

struct bytes make_symbol_file(const struct macho *macho) {
    struct writer *writer = loader_allocate(sizeof *writer);
    if (!writer)
        return (struct bytes){};
    writer->macho = macho;
    writer->unwind.header = (const uint8_t *)macho->header;
    writer->section_count = 1;
    buffer_add(&writer->file, &(Elf64_Ehdr){}, sizeof(Elf64_Ehdr));
    add_name(writer, "");

    FOR_EACH_SEGMENT (segment, macho)
        FOR_EACH_SECTION (section, segment)
            if (writer->section_count <= MAX_NUMBERED_SECTIONS)
                add_image_section(writer, segment, section);
    collect_named_symbols(writer);
    collect_function_starts(writer);
    collect_section_starts(writer);
    add_symbols_and_call_frames(writer);
    finish_file(writer);

    struct buffer file = writer->file;
    loader_free(writer->symbols.items);
    loader_free(writer);
    if (!file.incomplete)
        return (struct bytes){file.bytes.items, file.bytes.count};
    loader_free(file.bytes.items);
    return (struct bytes){};
}
