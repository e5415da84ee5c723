// Decides what one import is bound to.
#pragma once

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

// Fills in the resolution and the definition.
void resolve_import(struct image *image, struct binding *binding);

bool import_is_flat(const struct image *image, const struct macho_import *import);

// Sets dyld's message for a symbol that is not there. Returns false.
bool fail_missing_symbol(const struct image *image, const struct macho_import *import);
