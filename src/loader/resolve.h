// Decides what one import is bound to.
#pragma once

#include "loader/context.h"
#include "loader/lookup.h"
#include "macho/fixups.h"

enum resolution {
    RESOLVED,
    RESOLVED_NULL,       // a weak import that is missing
    UNRESOLVED_OVERRIDE, // nobody else defines it, so its place stays as it is
    UNRESOLVED_LACKING,  // macOS has it and we do not: `image` is its library
    UNRESOLVED_LAZY,     // missing, which only matters if it is called
    UNRESOLVED,
};

struct binding {
    struct macho_import import;
    enum resolution resolution;
    struct definition definition;
    uintptr_t address; // with interposing and the import's own addend applied
};

static inline struct symbol symbol_of(const struct macho_import *import) {
    return (struct symbol){import->name, import->length, hash_name(import->name, import->length)};
}

// Fills in the resolution and the definition. `symbol` is the import's.
void resolve_import(struct image *image, struct symbol symbol, struct binding *binding);

static inline bool import_is_flat(const struct image *image, const struct macho_import *import) {
    return import->ordinal == ORDINAL_FLAT ||
           (context.forces_flat && import->ordinal != ORDINAL_WEAK_DEFINITION && !image->is_system);
}

// Sets dyld's message for a symbol that is not there. Returns false.
bool fail_missing_symbol(const struct image *image, const struct macho_import *import);
