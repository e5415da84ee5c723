#include "macho/exports.h"

#include "macho/symbols.h"

static const struct nlist *defined_symbols(const struct macho *macho) {
    return macho_symbols(macho) + macho->first_defined_symbol;
}

static bool export_from_symbol(const struct macho *macho, const struct nlist *symbol,
                               struct macho_export *entry) {
    unsigned type = symbol->n_type & N_TYPE;
    if (type == N_ABS)
        *entry = (struct macho_export){EXPORT_ABSOLUTE, symbol->n_value};
    else
        *entry = (struct macho_export){symbol->n_desc & N_WEAK_DEF ? EXPORT_WEAK_DEFINITION : 0,
                                       symbol->n_value - macho->preferred_address};
    return type == N_ABS || type == N_SECT;
}

// Linkers sort the defined symbols by name, but other writers of Mach-O need not.
static bool find_in_symbol_table(const struct macho *macho, const char *name,
                                 struct macho_export *found) {
    const struct nlist *symbols = defined_symbols(macho);
    for (size_t low = 0, high = macho->defined_symbol_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(name, macho_symbol_name(macho, &symbols[middle]));
        if (order == 0)
            return export_from_symbol(macho, &symbols[middle], found);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    for (size_t i = 0; i < macho->defined_symbol_count; i++)
        if (strcmp(name, macho_symbol_name(macho, &symbols[i])) == 0)
            return export_from_symbol(macho, &symbols[i], found);
    return false;
}

bool macho_find_export(const struct macho *macho, const char *name, size_t length,
                       struct macho_export *found) {
    if (macho->has_export_trie)
        return trie_find(macho_table(macho, MACHO_EXPORTS), name, length, found);
    return find_in_symbol_table(macho, name, found);
}

bool macho_visit_exports(const struct macho *macho, char *scratch, macho_export_visitor *visit,
                         void *context, struct macho_error *error) {
    if (macho->has_export_trie)
        return trie_visit(macho_table(macho, MACHO_EXPORTS), scratch, visit, context, error);
    error->text[0] = '\0';
    for (uint32_t i = 0; i < macho->defined_symbol_count; i++) {
        const struct nlist *symbol = &defined_symbols(macho)[i];
        const char *name = macho_symbol_name(macho, symbol);
        struct macho_export entry;
        if (export_from_symbol(macho, symbol, &entry) &&
            !visit(context, name, strlen(name), &entry))
            return false;
    }
    return true;
}
