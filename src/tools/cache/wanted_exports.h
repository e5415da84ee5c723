// A program's own imports are bound at every launch. Indexing just the exports that it wants, among
// the cache's other tables, spares the launch a page of each library's trie.
#pragma once

#include "cache/writer.h"
#include "loader/image.h"

// Appends the index for each image that `number_of` gives a number in the cache, from `first` on.
[[nodiscard]] bool add_wanted_exports(struct cache_writer *writer, uint32_t first,
                                      uint32_t (*number_of)(const struct image *));
