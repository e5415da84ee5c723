#include "macho/symbols.h"

#include "macho/commands.h"

// One NUL near the table's end terminates every name before it, however long.
const char *macho_symbol_name(const struct macho *macho, const struct nlist *symbol) {
    enum { MOST_PADDING = 256 };
    struct bytes strings = macho_table(macho, MACHO_STRINGS);
    for (size_t end = strings.size; end > symbol->n_strx && strings.size - end < MOST_PADDING;
         end--)
        if (!strings.start[end - 1])
            return (const char *)strings.start + symbol->n_strx;
    return "";
}

// Sections count from 1 across all segments; 0 is none.
static unsigned section_number(const struct macho *macho, uint64_t address) {
    unsigned number = 0;
    FOR_EACH_SEGMENT (segment, macho) {
        FOR_EACH_SECTION (section, segment) {
            number++;
            if (address - section->addr < section->size && segment_is_mapped(segment))
                return number;
        }
    }
    return 0;
}

const struct nlist *macho_nearest_symbol(const struct macho *macho, uint64_t address) {
    unsigned section = section_number(macho, address);
    const struct nlist *symbols = macho_symbols(macho), *best = nullptr;
    uint64_t best_distance = address;
    for (size_t i = 0, count = section ? macho_symbol_count(macho) : 0; i < count; i++) {
        const struct nlist *symbol = &symbols[i];
        uint64_t distance = address - symbol->n_value; // huge for a symbol above the address
        if (distance > best_distance || symbol->n_sect != section ||
            (symbol->n_type & (N_STAB | N_TYPE)) != N_SECT)
            continue;
        if (!best || distance < best_distance || (symbol->n_type & ~best->n_type & N_EXT)) {
            best = symbol;
            best_distance = distance;
        }
    }
    return best;
}
