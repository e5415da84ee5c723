#include "loader/resolve.h"

#include "loader/context.h"
#include "loader/graph.h"
#include "loader/scope.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"

static struct image *library_for(const struct image *image, int ordinal) {
    if (ordinal > 0)
        return image->links[ordinal - 1].image;
    return ordinal == ORDINAL_SELF      ? (struct image *)image
           : ordinal == ORDINAL_PROGRAM ? context.program
                                        : nullptr;
}

// An image built for the flat namespace does not say where its imports come from. If it links a
// framework or library that we provide at most in part, that is the likely place.
static struct image *incomplete_library(const struct image *image) {
    for (uint32_t i = 0; !(image->macho.header->flags & MH_TWOLEVEL) && i < image->link_count;
         i++) {
        struct image *library = image->links[i].image;
        if (library && !image_is_mapped(library) && strcmp(library->path, LIBSYSTEM_PATH) != 0)
            return library;
    }
    return nullptr;
}

// On failure the definition's image is the system library that should have had the symbol, if any.
static bool find_definition(struct image *image, struct symbol symbol, struct binding *binding) {
    const struct macho_import *import = &binding->import;
    struct definition *found = &binding->definition;
    struct image *library = library_for(image, import->ordinal);
    if (import->ordinal == ORDINAL_WEAK_DEFINITION) {
        TRACE(TRACE_BINDINGS, "looking for weak-def symbol '%s':", symbol.name);
        if (lookup_coalesced(image, symbol, found))
            return true;
    } else if (import_is_flat(image, import)) {
        if (lookup_flat(image, symbol, found))
            return true;
        found->image = library && library->is_system ? library : incomplete_library(image);
        return false;
    } else if (library) {
        return lookup_with_reexports(library, symbol, found);
    }
    found->image = nullptr;
    return false;
}

void resolve_import(struct image *image, struct symbol symbol, struct binding *binding) {
    unsigned flags = binding->import.flags;
    lookup_limit_passed = LIMIT_NONE;
    bool defined = find_definition(image, symbol, binding);
    if (lookup_limit_passed)
        binding->resolution = UNRESOLVED;
    else if (defined)
        binding->resolution = RESOLVED;
    else if (flags & IMPORT_OVERRIDE)
        binding->resolution = UNRESOLVED_OVERRIDE;
    else if (flags & IMPORT_WEAK)
        binding->resolution = RESOLVED_NULL;
    else if (binding->definition.image)
        binding->resolution = UNRESOLVED_LACKING;
    else
        binding->resolution = flags & IMPORT_LAZY ? UNRESOLVED_LAZY : UNRESOLVED;
}

bool fail_missing_symbol(const struct image *image, const struct macho_import *import) {
    if (import_is_flat(image, import))
        return fail("symbol not found in flat namespace '%s'", import->name) ||
               fail_append_lookup_limit();
    fail("Symbol not found: %s", import->name);
    fail_append_lookup_limit();
    fail_referenced_from(image);
    if (import->ordinal == ORDINAL_WEAK_DEFINITION)
        return fail_append("\n  Expected as weak-def export from some loaded dylib");
    const struct image *library = library_for(image, import->ordinal);
    return fail_append("\n  Expected in:     %s %s", image_uuid(library).text,
                       library ? library->path : "unknown");
}
