#include "loader/lookup.h"

#include "loader/export_index.h"

// Renamed re-exports can form cycles and lattices that marks alone do not cut short.
enum { MAX_STEPS = 4 * MAX_IMAGES };

struct lookup {
    struct definition *found;
    uint64_t mark; // of the name now sought
    unsigned depth, steps;
};

static bool search(struct lookup *lookup, struct image *image, struct symbol symbol, bool deep);

static bool search_other(struct lookup *lookup, struct image *image, struct symbol symbol) {
    if (!image || image->lookup_mark == lookup->mark || lookup->depth == MAX_REEXPORT_DEPTH ||
        ++lookup->steps > MAX_STEPS)
        return false;
    lookup->depth++;
    bool defined = search(lookup, image, symbol, true);
    lookup->depth--;
    lookup->found->reexported = true;
    return defined;
}

static bool follow_reexport(struct lookup *lookup, struct image *image, struct symbol symbol,
                            const struct macho_export *entry) {
    if (entry->value - 1 >= image->link_count)
        return false;
    struct image *library = image->links[entry->value - 1].image;
    if (!entry->other_name[0])
        return search_other(lookup, library, symbol);
    uint64_t outer_mark = lookup->mark;
    lookup->mark = new_mark();
    bool defined = search_other(lookup, library, symbol_named(entry->other_name));
    lookup->mark = outer_mark;
    return defined;
}

static bool search(struct lookup *lookup, struct image *image, struct symbol symbol, bool deep) {
    struct macho_export entry;
    bool exported = find_export_quickly(image, symbol, &entry);
    if (exported && !(entry.flags & EXPORT_REEXPORT)) {
        bool absolute = (entry.flags & EXPORT_KIND) == EXPORT_ABSOLUTE;
        *lookup->found =
            (struct definition){image, entry.value + (absolute ? 0 : image_base(image)),
                                entry.resolver ? entry.resolver + image_base(image) : 0,
                                entry.flags & EXPORT_WEAK_DEFINITION, absolute};
        return true;
    }

    if (!lookup->mark)
        lookup->mark = new_mark();
    image->lookup_mark = lookup->mark;
    if (exported)
        return follow_reexport(lookup, image, symbol, &entry);
    if (image->is_system && !lookup->found->image)
        lookup->found->image = image;
    for (uint32_t i = 0; deep && image->reexports && i < image->link_count; i++)
        if (image->links[i].kind & LINK_REEXPORT &&
            search_other(lookup, image->links[i].image, symbol))
            return true;
    return false;
}

bool lookup_shallow(struct image *image, struct symbol symbol, struct definition *found) {
    found->image = NULL;
    return search(&(struct lookup){found}, image, symbol, false);
}

bool lookup_with_reexports(struct image *image, struct symbol symbol, struct definition *found) {
    found->image = NULL;
    return search(&(struct lookup){found}, image, symbol, true);
}
