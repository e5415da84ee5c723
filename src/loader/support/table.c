#include "loader/support/table.h"

#include "loader/support/memory.h"

static struct table_entry *slot(const struct table *table, uint64_t number) {
    return &table->entries[number & (table->capacity - 1)];
}

struct table_entry *table_find(const struct table *table, uint64_t hash,
                               const struct table_entry *previous) {
    if (!table->count)
        return nullptr;
    uint64_t at = previous ? (uint64_t)(previous - table->entries) + 1 : hash;
    for (; slot(table, at)->value; at++)
        if (slot(table, at)->hash == hash)
            return slot(table, at);
    return nullptr;
}

static void place(struct table *table, struct table_entry entry) {
    uint64_t at = entry.hash;
    while (slot(table, at)->value)
        at++;
    *slot(table, at) = entry;
}

static bool grow(struct table *table) {
    struct table grown = {nullptr, table->count, table->capacity ? 2 * table->capacity : 16};
    if (!(grown.entries = loader_allocate(grown.capacity * sizeof *grown.entries)))
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].value)
            place(&grown, table->entries[i]);
    loader_free(table->entries);
    *table = grown;
    return true;
}

bool table_add(struct table *table, uint64_t hash, void *value) {
    if (4 * table->count >= 3 * table->capacity && !grow(table))
        return false;
    place(table, (struct table_entry){hash, value});
    table->count++;
    return true;
}

void table_remove(struct table *table, uint64_t hash, const void *value) {
    struct table_entry *entry = nullptr;
    while ((entry = table_find(table, hash, entry)) && entry->value != value)
        continue;
    if (!entry)
        return;
    entry->value = nullptr;
    table->count--;
    // The gap would hide the entries that had to step over it, so place those again.
    for (uint64_t at = (uint64_t)(entry - table->entries) + 1; slot(table, at)->value; at++) {
        struct table_entry moved = *slot(table, at);
        slot(table, at)->value = nullptr;
        place(table, moved);
    }
}

void table_clear(struct table *table) {
    loader_free(table->entries);
    *table = (struct table){};
}
