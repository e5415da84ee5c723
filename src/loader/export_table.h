// A hash table of one image's exports. It holds no pointers, so a shared cache can keep one.
//
// A name is known only by its hash. Two exports with one hash are both marked as not plain, so the
// one way to go wrong is for an absent name to match: one chance in 10^18 for each export.
#pragma once

#include "loader/support/hash.h"
#include "macho/exports.h"

struct export_table {
    uint64_t salt;
    uint32_t capacity, room;
    struct hashed_export slots[]; // the hash of an empty one is 0
};

size_t export_table_size(uint32_t most_exports);

// `memory` has that size.
struct export_table *export_table_start(void *memory, uint32_t most_exports, uint64_t salt);

// A hashed_export_visitor. It fails when the table is full.
bool export_table_add(void *table, const struct hashed_export *exports, size_t count);

// Null if the bytes are not a table that is safe to search.
const struct export_table *export_table_check(struct bytes bytes);

static inline const struct hashed_export *export_table_home(const struct export_table *table,
                                                            uint64_t hash) {
    return &table->slots[(hash_mix(hash, table->salt) >> 32) * table->capacity >> 32];
}

// The slot that has this hash, or else the empty one that would.
static inline const struct hashed_export *export_table_probe(const struct export_table *table,
                                                             const struct hashed_export *home,
                                                             uint64_t hash) {
    while (home->hash != hash && home->hash)
        home = home + 1 < table->slots + table->capacity ? home + 1 : table->slots;
    return home;
}

static inline const struct hashed_export *export_table_find(const struct export_table *table,
                                                            uint64_t hash) {
    const struct hashed_export *slot =
        export_table_probe(table, export_table_home(table, hash), hash);
    return slot->hash ? slot : nullptr;
}
