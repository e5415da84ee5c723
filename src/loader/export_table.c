#include "loader/export_table.h"

static size_t capacity_for(uint32_t most_exports) { return 2 * (size_t)most_exports + 1; }

static size_t size_with(size_t capacity) {
    return sizeof(struct export_table) + capacity * sizeof(struct hashed_export);
}

size_t export_table_size(uint32_t most_exports) { return size_with(capacity_for(most_exports)); }

struct export_table *export_table_start(void *memory, uint32_t most_exports, uint64_t salt) {
    struct export_table *table = memory;
    *table = (struct export_table){salt, capacity_for(most_exports), most_exports};
    memset(table->slots, 0, table->capacity * sizeof *table->slots);
    return table;
}

// The slots are all asked for first, so that their memory arrives together.
bool export_table_add(void *table_pointer, const struct hashed_export *exports, size_t count) {
    struct export_table *table = table_pointer;
    const struct hashed_export *homes[MOST_HASHED_EXPORTS];
    if (count > table->room)
        return false;
    table->room -= count;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(homes[i] = export_table_home(table, exports[i].hash));
    for (size_t i = 0; i < count; i++) {
        struct hashed_export *slot =
            (struct hashed_export *)export_table_probe(table, homes[i], exports[i].hash);
        if (slot->hash)
            slot->offset = EXPORT_NOT_PLAIN;
        else
            *slot = exports[i];
    }
    return true;
}

// A search ends only at an empty slot, so there has to be one.
const struct export_table *export_table_check(struct bytes bytes) {
    const struct export_table *table = (const void *)bytes.start;
    if (bytes.size < sizeof *table || bytes.size != size_with(table->capacity))
        return nullptr;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (!table->slots[i].hash)
            return table;
    return nullptr;
}
