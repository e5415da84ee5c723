// The runtime's vectors and hash maps. All zeros is an empty one, and none does any locking.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Zeroed. Running out of memory is fatal.
void *objc_allocate(size_t size);

struct vector {
    void **items;
    uint32_t count, capacity;
};

// Visits each item as a `type`. The body may push, but must not remove or `break`.
#define FOR_EACH(type, item, vector) \
    for (uint32_t item##_index = 0; item##_index < (vector).count; item##_index++) \
        for (type item = (vector).items[item##_index], *item##_once = (void *)1; item##_once; \
             item##_once = nullptr)

void vector_reserve(struct vector *vector, size_t extra);
void vector_push(struct vector *vector, const void *item);
void vector_remove_at(struct vector *vector, size_t index);
void vector_free(struct vector *vector);

// Both search from the end. The index is -1, and nothing is removed, if the item is absent.
long vector_index(const struct vector *vector, const void *item);
bool vector_remove(struct vector *vector, const void *item);

// What the class_copy...List calls return: the items and a null, for the program to free, or null
// if there are none.
void *vector_copy_out(const struct vector *vector, unsigned *count);
void *vector_copy_out_reversed(const struct vector *vector, unsigned *count);

// Frees the vector too.
void *vector_hand_out(struct vector *vector, unsigned *count);

// An entry moves when another is added or erased. Keys are never null, and are not copied.
struct map_entry {
    const void *key;
    void *value;
    size_t hash;
};

struct map {
    struct map_entry *entries;
    uint32_t capacity;
    _Atomic uint32_t count; // may be compared with 0 without the owner's lock
};

static inline size_t hash_address(const void *address) {
    return (uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

// Keyed by address. `add` returns the key's entry, with a null value if it is new.
struct map_entry *map_find(const struct map *map, const void *key);
struct map_entry *map_add(struct map *map, const void *key);

// Keyed by text.
struct map_entry *names_find(const struct map *map, const char *name);
struct map_entry *names_add(struct map *map, const char *name);

void map_reserve(struct map *map, size_t extra);
void map_erase(struct map *map, struct map_entry *entry);

static inline void *value_of(const struct map_entry *entry) {
    return entry ? entry->value : nullptr;
}

// For a map from addresses to vectors: the key's vector, made if need be.
struct vector *map_vector(struct map *map, const void *key);

// Removes the key. The caller frees the vector, which is empty if the key was absent.
struct vector map_take_vector(struct map *map, const void *key);
