// A hash table that stores only hashes and pointers. Several entries may share a hash, and whoever
// looks one up compares the real key. All zeros is an empty table.
#pragma once

#include "loader/support/hash.h"
#include "macho/error.h"

#include <stddef.h>
#include <stdint.h>

struct table_entry {
    uint64_t hash;
    void *value; // never null
};

struct table {
    struct table_entry *entries;
    size_t count, capacity;
};

// The next entry with this hash after `previous` (null for the first), or null.
struct table_entry *table_find(const struct table *table, uint64_t hash,
                               const struct table_entry *previous);

#define FOR_EACH_MATCH(entry, table, hash) \
    for (struct table_entry * (entry) = nullptr; ((entry) = table_find(table, hash, entry));)

[[nodiscard]] bool table_add(struct table *table, uint64_t hash, void *value);
void table_remove(struct table *table, uint64_t hash, const void *value);
void table_clear(struct table *table);
