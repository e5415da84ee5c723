#include "macho/exports.h"

#include "macho/symbols.h"

#include <stdckdint.h>

static const struct nlist *defined_symbols(const struct macho *macho) {
    return macho_symbols(macho) + macho->first_defined_symbol;
}

bool macho_export_of_symbol(const struct macho *macho, uint32_t number,
                            struct macho_export *found) {
    const struct nlist *symbol = &defined_symbols(macho)[number];
    unsigned type = symbol->n_type & N_TYPE;
    if (type == N_ABS)
        *found = (struct macho_export){EXPORT_ABSOLUTE, symbol->n_value};
    else
        *found = (struct macho_export){symbol->n_desc & N_WEAK_DEF ? EXPORT_WEAK_DEFINITION : 0,
                                       symbol->n_value - macho->preferred_address};
    found->symbol = number;
    return type == N_ABS || type == N_SECT;
}

bool macho_find_export(const struct macho *macho, const char *name, size_t length,
                       struct macho_export *found) {
    if (macho->has_export_trie)
        return trie_find(macho_table(macho, MACHO_EXPORTS), name, length, found);
    for (uint32_t i = 0; i < macho->defined_symbol_count; i++)
        if (strcmp(name, macho_symbol_name(macho, &defined_symbols(macho)[i])) == 0 &&
            macho_export_of_symbol(macho, i, found))
            return true;
    return false;
}

bool macho_visit_exports(const struct macho *macho, char *scratch, macho_export_visitor *visit,
                         void *context, struct macho_error *error) {
    if (macho->has_export_trie)
        return trie_visit(macho_table(macho, MACHO_EXPORTS), scratch, visit, context, error);
    error->text[0] = '\0';
    uint64_t name_bytes_left = macho_name_allowance(macho->linkedit_size);
    for (uint32_t i = 0; i < macho->defined_symbol_count; i++) {
        const char *name = macho_symbol_name(macho, &defined_symbols(macho)[i]);
        size_t length = strlen(name);
        if (ckd_sub(&name_bytes_left, name_bytes_left, length))
            return macho_fail(error, "the exported " MACHO_NAMES_TOO_LONG);
        struct macho_export entry;
        if (macho_export_of_symbol(macho, i, &entry) && !visit(context, name, length, &entry))
            return false;
    }
    return true;
}
