// XPC's arrays and dictionaries. Messages are small, so a dictionary is searched in order.
#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/xpc/xpc.h"

#include <stdlib.h>
#include <string.h>

#define XPC_ARRAY_APPEND SIZE_MAX

static void *or_stop(void *memory) {
    if (!memory)
        stop_program("xpc: out of memory");
    return memory;
}

void xpc_append_entry(struct xpc_value *container, const char *key, struct xpc_value *value) {
    if (container->count == container->capacity) {
        container->capacity = 2 * container->capacity + 1;
        container->entries =
            or_stop(realloc(container->entries, container->capacity * sizeof *container->entries));
    }
    char *own_key = key ? or_stop(strdup(key)) : nullptr;
    darwin_dispatch_retain(value);
    container->entries[container->count++] = (struct xpc_entry){own_key, value};
}

static void replace_value(struct xpc_entry *entry, struct xpc_value *value) {
    darwin_dispatch_retain(value);
    darwin_dispatch_release(entry->value);
    entry->value = value;
}

size_t darwin_xpc_array_get_count(const struct xpc_value *array) {
    return xpc_is(array, &darwin__xpc_type_array) ? array->count : 0;
}

struct xpc_value *darwin_xpc_array_get_value(const struct xpc_value *array, size_t index) {
    return index < darwin_xpc_array_get_count(array) ? array->entries[index].value : nullptr;
}

void darwin_xpc_array_set_value(struct xpc_value *array, size_t index, struct xpc_value *value) {
    if (index < darwin_xpc_array_get_count(array))
        replace_value(&array->entries[index], value);
    else if (index == XPC_ARRAY_APPEND && xpc_is(array, &darwin__xpc_type_array))
        xpc_append_entry(array, nullptr, value);
    else
        stop_program("xpc_array_set_value: not an array with an index %zu", index);
}

void darwin_xpc_array_append_value(struct xpc_value *array, struct xpc_value *value) {
    darwin_xpc_array_set_value(array, XPC_ARRAY_APPEND, value);
}

struct xpc_value *darwin_xpc_array_create(struct xpc_value *const *values, size_t count) {
    struct xpc_value *array = xpc_new(&darwin__xpc_type_array, nullptr, 0);
    for (size_t i = 0; values && i < count; i++)
        xpc_append_entry(array, nullptr, values[i]);
    return array;
}

struct xpc_value *darwin_xpc_array_create_empty() { return darwin_xpc_array_create(nullptr, 0); }

int darwin_xpc_array_apply(const struct xpc_value *array, const struct block *applier) {
    bool (*apply)(const struct block *, size_t, struct xpc_value *) = applier->invoke;
    for (size_t i = 0; i < darwin_xpc_array_get_count(array); i++)
        if (!apply(applier, i, array->entries[i].value))
            return false;
    return true;
}

// An error reads as a dictionary.
size_t darwin_xpc_dictionary_get_count(const struct xpc_value *dictionary) {
    bool has_keys = xpc_is(dictionary, &darwin__xpc_type_dictionary) ||
                    xpc_is(dictionary, &darwin__xpc_type_error);
    return has_keys ? dictionary->count : 0;
}

static struct xpc_entry *find_entry(const struct xpc_value *dictionary, const char *key) {
    for (size_t i = 0; i < darwin_xpc_dictionary_get_count(dictionary); i++)
        if (strcmp(dictionary->entries[i].key, key) == 0)
            return &dictionary->entries[i];
    return nullptr;
}

struct xpc_value *darwin_xpc_dictionary_get_value(const struct xpc_value *dictionary,
                                                  const char *key) {
    const struct xpc_entry *entry = find_entry(dictionary, key);
    return entry ? entry->value : nullptr;
}

void darwin_xpc_dictionary_set_value(struct xpc_value *dictionary, const char *key,
                                     struct xpc_value *value) {
    if (!xpc_is(dictionary, &darwin__xpc_type_dictionary))
        stop_program("xpc_dictionary_set_value: not a dictionary");
    struct xpc_entry *entry = find_entry(dictionary, key);
    if (entry && value) {
        replace_value(entry, value);
    } else if (value) {
        xpc_append_entry(dictionary, key, value);
    } else if (entry) {
        free((char *)entry->key);
        darwin_dispatch_release(entry->value);
        *entry = dictionary->entries[--dictionary->count];
    }
}

struct xpc_value *darwin_xpc_dictionary_create(const char *const *keys,
                                               struct xpc_value *const *values, size_t count) {
    struct xpc_value *dictionary = xpc_new(&darwin__xpc_type_dictionary, nullptr, 0);
    for (size_t i = 0; keys && values && i < count; i++)
        darwin_xpc_dictionary_set_value(dictionary, keys[i], values[i]);
    return dictionary;
}

struct xpc_value *darwin_xpc_dictionary_create_empty() {
    return darwin_xpc_dictionary_create(nullptr, nullptr, 0);
}

int darwin_xpc_dictionary_apply(const struct xpc_value *dictionary, const struct block *applier) {
    bool (*apply)(const struct block *, const char *, struct xpc_value *) = applier->invoke;
    for (size_t i = 0; i < darwin_xpc_dictionary_get_count(dictionary); i++)
        if (!apply(applier, dictionary->entries[i].key, dictionary->entries[i].value))
            return false;
    return true;
}

// The rest are shorthands, of which each comes once for an index and once for a key.

static struct xpc_value *only_if(struct xpc_value *value, const struct xpc_type *type) {
    return xpc_is(value, type) ? value : nullptr;
}

static const void *bytes_and_length(const struct xpc_value *data, size_t *length) {
    if (length)
        *length = darwin_xpc_data_get_length(data);
    return darwin_xpc_data_get_bytes_ptr(data);
}

#define GETTER(name, result, expression, ...) \
    result darwin_xpc_array_get_##name(const struct xpc_value *array, size_t index, \
                                       ##__VA_ARGS__) { \
        struct xpc_value *value = darwin_xpc_array_get_value(array, index); \
        return expression; \
    } \
    result darwin_xpc_dictionary_get_##name(const struct xpc_value *dictionary, const char *key, \
                                            ##__VA_ARGS__) { \
        struct xpc_value *value = darwin_xpc_dictionary_get_value(dictionary, key); \
        return expression; \
    }

#define SETTER(name, creation, ...) \
    void darwin_xpc_array_set_##name(struct xpc_value *array, size_t index, __VA_ARGS__) { \
        struct xpc_value *value = creation; \
        darwin_xpc_array_set_value(array, index, value); \
        darwin_dispatch_release(value); \
    } \
    void darwin_xpc_dictionary_set_##name(struct xpc_value *dictionary, const char *key, \
                                          __VA_ARGS__) { \
        struct xpc_value *value = creation; \
        darwin_xpc_dictionary_set_value(dictionary, key, value); \
        darwin_dispatch_release(value); \
    }

GETTER(bool, unsigned, darwin_xpc_bool_get_value(value))
GETTER(int64, int64_t, darwin_xpc_int64_get_value(value))
GETTER(uint64, uint64_t, darwin_xpc_uint64_get_value(value))
GETTER(double, double, darwin_xpc_double_get_value(value))
GETTER(date, int64_t, darwin_xpc_date_get_value(value))
GETTER(data, const void *, bytes_and_length(value, length), size_t *length)
GETTER(string, const char *, darwin_xpc_string_get_string_ptr(value))
GETTER(uuid, const uint8_t *, darwin_xpc_uuid_get_bytes(value))
GETTER(array, struct xpc_value *, only_if(value, &darwin__xpc_type_array))
GETTER(dictionary, struct xpc_value *, only_if(value, &darwin__xpc_type_dictionary))

SETTER(bool, darwin_xpc_bool_create(truth), unsigned truth)
SETTER(int64, darwin_xpc_int64_create(number), int64_t number)
SETTER(uint64, darwin_xpc_uint64_create(number), uint64_t number)
SETTER(double, darwin_xpc_double_create(number), double number)
SETTER(date, darwin_xpc_date_create(nanoseconds), int64_t nanoseconds)
SETTER(data, darwin_xpc_data_create(bytes, size), const void *bytes, size_t size)
SETTER(string, darwin_xpc_string_create(text), const char *text)
SETTER(uuid, darwin_xpc_uuid_create(uuid), const uint8_t *uuid)
