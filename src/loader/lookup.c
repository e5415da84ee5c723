#include "loader/lookup.h"

#include "loader/export_index.h"
#include "loader/support/report.h"

// Renamed re-exports can form cycles and lattices that marks alone do not cut short.
enum { MAX_STEPS = 4 * MAX_IMAGES };

// What the search shares is kept out of its frames, of which a small stack has to hold hundreds.
struct lookup {
    struct definition *found;
    struct symbol symbol;
    uint64_t mark; // of the name now sought
    unsigned depth, steps;
};

enum lookup_limit lookup_limit_passed;

bool fail_append_lookup_limit() {
    if (lookup_limit_passed == LIMIT_OF_TRIE)
        return fail_append(
            " (an exports trie is over %d deep, or long searches have read over %d GiB)",
            MACHO_MAX_TRIE_DEPTH, MAX_LONG_SEARCH_GIB);
    return lookup_limit_passed &&
           fail_append(" (re-exports are over %d deep, or lead through over %d libraries)",
                       MAX_REEXPORT_DEPTH, MAX_STEPS);
}

static bool give_up(enum lookup_limit limit) {
    lookup_limit_passed = limit;
    return false;
}

static bool search(struct lookup *lookup, struct image *image, bool deep);

static bool search_other(struct lookup *lookup, struct image *image) {
    if (!image || image->lookup_mark == lookup->mark)
        return false;
    if (lookup->depth == MAX_REEXPORT_DEPTH || ++lookup->steps > MAX_STEPS)
        return give_up(LIMIT_OF_REEXPORTS);
    lookup->depth++;
    bool defined = search(lookup, image, true);
    lookup->depth--;
    lookup->found->reexported = true;
    return defined;
}

static bool follow_reexport(struct lookup *lookup, struct image *image,
                            const struct macho_export *entry) {
    if (entry->value - 1 >= image->link_count)
        return false;
    struct image *library = image->links[entry->value - 1].image;
    if (!entry->other_name[0])
        return search_other(lookup, library);
    struct symbol outer_symbol = lookup->symbol;
    uint64_t outer_mark = lookup->mark;
    lookup->symbol = symbol_named(entry->other_name);
    lookup->mark = new_mark();
    bool defined = search_other(lookup, library);
    lookup->symbol = outer_symbol;
    lookup->mark = outer_mark;
    return defined;
}

static bool search(struct lookup *lookup, struct image *image, bool deep) {
    struct macho_export entry;
    bool exported = find_export_quickly(image, lookup->symbol, &entry);
    if (exported && !(entry.flags & (EXPORT_REEXPORT | EXPORT_TOO_DEEP))) {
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
        return entry.flags & EXPORT_TOO_DEEP ? give_up(LIMIT_OF_TRIE)
                                             : follow_reexport(lookup, image, &entry);
    if (image->is_system && !lookup->found->image)
        lookup->found->image = image;
    for (uint32_t i = 0; deep && image->reexports && i < image->link_count; i++)
        if (image->links[i].kind & LINK_REEXPORT && search_other(lookup, image->links[i].image))
            return true;
    return false;
}

bool lookup_shallow(struct image *image, struct symbol symbol, struct definition *found) {
    found->image = nullptr;
    return search(&(struct lookup){found, symbol}, image, false);
}

bool lookup_with_reexports(struct image *image, struct symbol symbol, struct definition *found) {
    found->image = nullptr;
    return search(&(struct lookup){found, symbol}, image, true);
}
