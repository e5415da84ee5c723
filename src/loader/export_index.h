// A trie is compact, but a search of it is mostly mispredicted branches and cache misses. Hashing a
// whole trie costs about an eighth as much per name. So an image that is asked for enough of its
// exports has them all put in a table first.
#pragma once

#include "loader/export_table.h"
#include "loader/lookup.h"

// Answers as macho_find_export does.
bool find_export_quickly(struct image *image, struct symbol symbol, struct macho_export *found);

// The table in which an export's offset, if it is there and plain, is the answer. May be null.
static inline const struct export_table *table_of_offsets(const struct image *image) {
    if (!image->macho.has_export_trie)
        return nullptr;
    return image->exports.own_table ? image->exports.own_table : image->exports.cached_table;
}

// Visits the hashes, and while it is at it makes the image's table, if that is likely to be of use.
[[nodiscard]] bool hash_all_exports(struct image *image, hashed_export_visitor *visit,
                                    void *visitor_context);

// These go around the binding of the images from `first` on, whose tables last only that long.
void expect_binding(size_t first);
void finish_binding(size_t first);

void drop_export_table(struct image *image);

// A table of just these names, for a shared cache to keep; empty if there is no memory for it.
struct bytes tabulate_some_exports(const struct image *image, const struct symbol *symbols,
                                   uint32_t count);
