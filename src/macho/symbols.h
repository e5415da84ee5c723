// The symbol table of a mapped image.
#pragma once

#include "macho/macho.h"

static inline const struct nlist *macho_symbols(const struct macho *macho) {
    return (const struct nlist *)macho_table(macho, MACHO_SYMBOLS).start;
}

static inline size_t macho_symbol_count(const struct macho *macho) {
    return macho->tables[MACHO_SYMBOLS].size / sizeof(struct nlist);
}

// Empty if the name lies outside the string table.
const char *macho_symbol_name(const struct macho *macho, const struct nlist *symbol);

// The nearest symbol at or below an unslid address in the same section, or null. An exported symbol
// wins a tie.
const struct nlist *macho_nearest_symbol(const struct macho *macho, uint64_t address);
