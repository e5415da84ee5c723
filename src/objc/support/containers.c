#include "objc/support/containers.h"

#include "macho/name_hash.h"
#include "objc/support/diagnostics.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void *allocated(void *memory) {
    if (!memory)
        objc_fatal("out of memory");
    return memory;
}

void *objc_allocate(size_t size) { return allocated(calloc(1, size)); }

void vector_reserve(struct vector *vector, size_t extra) {
    size_t needed = vector->count + extra;
    if (needed <= vector->capacity)
        return;
    vector->capacity = needed + vector->count;
    vector->items = allocated(reallocarray(vector->items, vector->capacity, sizeof(void *)));
}

void vector_push(struct vector *vector, const void *item) {
    vector_reserve(vector, 1);
    vector->items[vector->count++] = (void *)item;
}

void vector_remove_at(struct vector *vector, size_t index) {
    void **item = &vector->items[index];
    memmove(item, item + 1, (--vector->count - index) * sizeof *item);
}

void vector_free(struct vector *vector) {
    free(vector->items);
    *vector = (struct vector){};
}

long vector_index(const struct vector *vector, const void *item) {
    long index = (long)vector->count - 1;
    while (index >= 0 && vector->items[index] != item)
        index--;
    return index;
}

bool vector_remove(struct vector *vector, const void *item) {
    long index = vector_index(vector, item);
    if (index >= 0)
        vector_remove_at(vector, index);
    return index >= 0;
}

static void *copy_out(const struct vector *vector, unsigned *count, bool reversed) {
    if (count)
        *count = vector->count;
    if (!vector->count)
        return nullptr;
    void **copy = allocated(calloc(vector->count + 1, sizeof *copy));
    for (size_t i = 0; i < vector->count; i++)
        copy[i] = vector->items[reversed ? vector->count - 1 - i : i];
    return copy;
}

void *vector_copy_out(const struct vector *vector, unsigned *count) {
    return copy_out(vector, count, false);
}

void *vector_copy_out_reversed(const struct vector *vector, unsigned *count) {
    return copy_out(vector, count, true);
}

void *vector_hand_out(struct vector *vector, unsigned *count) {
    void *copy = vector_copy_out(vector, count);
    vector_free(vector);
    return copy;
}

static size_t hash_text(const char *name) {
    return hash_address((void *)hash_name(name, strlen(name)));
}

// The key's entry, or the empty one where it belongs.
static inline struct map_entry *probe(const struct map *map, const void *key, size_t hash,
                                      bool by_name) {
    for (size_t at = hash;; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || entry->key == key ||
            (by_name && entry->hash == hash && strcmp(entry->key, key) == 0))
            return entry;
    }
}

void map_reserve(struct map *map, size_t extra) {
    size_t needed = (map->count + extra) * 4 / 3 + 1;
    if (needed < map->capacity)
        return;
    struct map grown = {.capacity = 16};
    while (grown.capacity <= needed)
        grown.capacity *= 2;
    grown.entries = objc_allocate(grown.capacity * sizeof *grown.entries);
    for (struct map_entry *entry = map->entries; entry < map->entries + map->capacity; entry++)
        if (entry->key)
            *probe(&grown, entry->key, entry->hash, false) = *entry;
    free(map->entries);
    map->entries = grown.entries;
    map->capacity = grown.capacity;
}

static inline struct map_entry *find(const struct map *map, const void *key, size_t hash,
                                     bool by_name) {
    struct map_entry *entry = map->count ? probe(map, key, hash, by_name) : nullptr;
    return entry && entry->key ? entry : nullptr;
}

static inline struct map_entry *add(struct map *map, const void *key, size_t hash, bool by_name) {
    map_reserve(map, 1);
    struct map_entry *entry = probe(map, key, hash, by_name);
    if (!entry->key) {
        *entry = (struct map_entry){.key = key, .hash = hash};
        atomic_store_explicit(&map->count, map->count + 1, memory_order_relaxed);
    }
    return entry;
}

struct map_entry *map_find(const struct map *map, const void *key) {
    return find(map, key, hash_address(key), false);
}

struct map_entry *map_add(struct map *map, const void *key) {
    return add(map, key, hash_address(key), false);
}

struct map_entry *names_find(const struct map *map, const char *name) {
    return find(map, name, hash_text(name), true);
}

struct map_entry *names_add(struct map *map, const char *name) {
    return add(map, name, hash_text(name), true);
}

// Moves later entries back into the gap, so that no search stops short of them.
void map_erase(struct map *map, struct map_entry *entry) {
    size_t mask = map->capacity - 1, gap = entry - map->entries;
    for (size_t at = (gap + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        size_t displacement = (at - map->entries[at].hash) & mask;
        if (displacement >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap] = (struct map_entry){};
    atomic_store_explicit(&map->count, map->count - 1, memory_order_relaxed);
}

struct vector *map_vector(struct map *map, const void *key) {
    struct map_entry *entry = map_add(map, key);
    if (!entry->value)
        entry->value = objc_allocate(sizeof(struct vector));
    return entry->value;
}

struct vector map_take_vector(struct map *map, const void *key) {
    struct map_entry *entry = map_find(map, key);
    if (!entry)
        return (struct vector){};
    struct vector taken = *(struct vector *)entry->value;
    free(entry->value);
    map_erase(map, entry);
    return taken;
}
