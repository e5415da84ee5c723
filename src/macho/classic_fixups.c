// Before LC_DYLD_INFO: relocation entries, and pointer sections that the indirect symbol table
// names.
#include "macho/commands.h"
#include "macho/fixup_walk.h"
#include "macho/symbols.h"

constexpr uint32_t INDIRECT_SYMBOL_LOCAL = 0x80000000;
constexpr uint32_t INDIRECT_SYMBOL_ABS = 0x40000000;

enum { SYMBOL_ORDINAL_FLAT = 0xfe, SYMBOL_ORDINAL_PROGRAM = 0xff };

static int ordinal_of(const struct macho *macho, const struct nlist *symbol) {
    int ordinal = symbol->n_desc >> 8;
    if ((symbol->n_type & N_TYPE) != N_UNDF && symbol->n_desc & N_WEAK_DEF)
        return ORDINAL_WEAK_DEFINITION;
    if (!(macho->header->flags & MH_TWOLEVEL) || ordinal == SYMBOL_ORDINAL_FLAT)
        return ORDINAL_FLAT;
    if ((symbol->n_type & N_TYPE) != N_UNDF)
        return ORDINAL_SELF;
    return ordinal == SYMBOL_ORDINAL_PROGRAM ? ORDINAL_PROGRAM : ordinal;
}

static bool allow_place(struct fixup_walk *walk, uint64_t place) {
    return fixup_select_segment_at(walk, place) && fixup_allow(walk, place);
}

static bool bind_symbol(struct fixup_walk *walk, uint64_t place, uint32_t number, unsigned flags,
                        uint64_t addend) {
    const struct macho *macho = walk->macho;
    if (number >= macho_symbol_count(macho))
        return macho_fail(walk->error, "a fixup names symbol #%u, beyond the symbol table", number);
    const struct nlist *symbol = &macho_symbols(macho)[number];
    if ((symbol->n_type & (N_TYPE | N_EXT)) == N_SECT) { // private, so no lookup would find it
        walk->visitor->rebase(walk->visitor, place, symbol->n_value + addend);
        return true;
    }
    const char *name = macho_symbol_name(macho, symbol);
    struct macho_import import = {name, strlen(name), ordinal_of(macho, symbol),
                                  flags | (symbol->n_desc & N_WEAK_REF ? IMPORT_WEAK : 0)};
    if (!fixup_announce(walk, &import))
        return false;
    walk->visitor->bind(walk->visitor, place, walk->import_count - 1, (int64_t)addend);
    return true;
}

// On x86_64 a relocation's address counts from the first writable segment.
static uint64_t relocation_base(const struct macho *macho) {
    if (macho->header->cputype == CPU_TYPE_X86_64)
        FOR_EACH_SEGMENT (segment, macho)
            if (segment->initprot & VM_PROT_WRITE)
                return segment->vmaddr - macho->preferred_address;
    return 0;
}

static bool walk_relocations(struct fixup_walk *walk, enum macho_table table) {
    enum { SYMBOL_BITS = 0xffffff, EXTERNAL = 1 << 27, UNSIGNED_POINTER = 3 << 25 };
    uint64_t base = relocation_base(walk->macho);
    struct reader reader = reader_at(macho_table(walk->macho, table), 0);
    while (reader.at < reader.end) {
        uint64_t place = base + (uint64_t)(int32_t)read_integer(&reader, 4);
        uint32_t info = read_integer(&reader, 4);
        if ((info & ~(SYMBOL_BITS | EXTERNAL)) != UNSIGNED_POINTER)
            return macho_fail(walk->error, "a relocation is not for a pointer");
        if (!allow_place(walk, place))
            return false;
        uint64_t content = fixup_content(walk, place);
        if (table == MACHO_LOCAL_RELOCATIONS)
            walk->visitor->rebase(walk->visitor, place, content);
        else if (!bind_symbol(walk, place, info & SYMBOL_BITS, 0, content))
            return false;
    }
    return true;
}

static bool walk_pointers(struct fixup_walk *walk, unsigned type, unsigned import_flags) {
    const struct macho *macho = walk->macho;
    FOR_EACH_SECTION_OF_TYPE (section, macho, type) {
        struct reader numbers =
            reader_at(macho_table(macho, MACHO_INDIRECT_SYMBOLS), section->reserved1 * UINT64_C(4));
        for (uint64_t offset = 0; offset < section->size; offset += 8) {
            uint64_t place = section->addr - macho->preferred_address + offset;
            uint32_t number = read_integer(&numbers, 4);
            if (numbers.overrun)
                return macho_fail(walk->error, "section '%.16s' outruns the indirect symbol table",
                                  section->sectname);
            if (!allow_place(walk, place))
                return false;
            if (number == INDIRECT_SYMBOL_LOCAL)
                walk->visitor->rebase(walk->visitor, place, fixup_content(walk, place));
            else if (!(number & INDIRECT_SYMBOL_ABS) &&
                     !bind_symbol(walk, place, number, import_flags, 0))
                return false;
        }
    }
    return true;
}

bool walk_classic_fixups(struct fixup_walk *walk) {
    return walk_relocations(walk, MACHO_LOCAL_RELOCATIONS) &&
           walk_relocations(walk, MACHO_EXTERNAL_RELOCATIONS) &&
           walk_pointers(walk, S_NON_LAZY_SYMBOL_POINTERS, 0) &&
           walk_pointers(walk, S_LAZY_SYMBOL_POINTERS, IMPORT_LAZY);
}
