// A trie is compact, but a search of it is mostly mispredicted branches and cache misses. Walking a
// whole trie costs about a fifth as much per name. So an image that is asked for enough of its
// exports has them all put in a hash table first.
#pragma once

#include "loader/lookup.h"

// Answers as macho_find_export does.
bool find_export_quickly(struct image *image, struct symbol symbol, struct macho_export *found);

// Returns the symbol's hash if there was anything to fetch, or 0.
uint64_t prefetch_export(const struct image *image, struct symbol symbol);

// Estimates how many lookups binding this image will make in each of its libraries.
void expect_imports_of(const struct image *image);

void drop_export_index(struct image *image);

// An index of just these names, for a shared cache to keep; empty if there is no memory for it.
struct bytes index_some_exports(const struct image *image, const struct symbol *symbols,
                                size_t count);

// Uses such an index until the image has a whole one. A damaged one is ignored.
void adopt_cached_export_index(struct image *image, struct bytes index);
