// XPC's values. They are dispatch objects, so that os_retain and ARC work on them too.
#pragma once

#include "system/dispatch/object.h"

#include <stdint.h>

struct xpc_type {
    char name[16];
};

extern const struct xpc_type darwin__xpc_type_array, darwin__xpc_type_connection,
    darwin__xpc_type_dictionary, darwin__xpc_type_error, darwin__xpc_type_string;

struct xpc_entry {
    const char *key; // null in an array
    struct xpc_value *value;
};

// A container has entries; every other value is a run of bytes.
struct xpc_value {
    struct object object;
    const struct xpc_type *type;
    const void *bytes;
    size_t size;
    struct xpc_entry *entries;
    size_t count, capacity;
};

// An empty container, or a value with a copy of the bytes.
struct xpc_value *xpc_new(const struct xpc_type *type, const void *bytes, size_t size);

// As on macOS, asking about null or a value of another type gives zero.
static inline bool xpc_is(const struct xpc_value *value, const struct xpc_type *type) {
    return value && value->type == type;
}

// Retains the value, and copies the key.
void xpc_append_entry(struct xpc_value *container, const char *key, struct xpc_value *value);

struct xpc_value *darwin_xpc_dictionary_get_value(const struct xpc_value *dictionary,
                                                  const char *key);

struct xpc_value *darwin_xpc_bool_create(unsigned scalar);
unsigned darwin_xpc_bool_get_value(const struct xpc_value *value);
struct xpc_value *darwin_xpc_int64_create(int64_t scalar);
int64_t darwin_xpc_int64_get_value(const struct xpc_value *value);
struct xpc_value *darwin_xpc_uint64_create(uint64_t scalar);
uint64_t darwin_xpc_uint64_get_value(const struct xpc_value *value);
struct xpc_value *darwin_xpc_double_create(double scalar);
double darwin_xpc_double_get_value(const struct xpc_value *value);
struct xpc_value *darwin_xpc_date_create(int64_t scalar);
int64_t darwin_xpc_date_get_value(const struct xpc_value *value);
struct xpc_value *darwin_xpc_data_create(const void *bytes, size_t size);
size_t darwin_xpc_data_get_length(const struct xpc_value *value);
const void *darwin_xpc_data_get_bytes_ptr(const struct xpc_value *value);
struct xpc_value *darwin_xpc_string_create(const char *text);
const char *darwin_xpc_string_get_string_ptr(const struct xpc_value *value);
struct xpc_value *darwin_xpc_uuid_create(const uint8_t *uuid);
const uint8_t *darwin_xpc_uuid_get_bytes(const struct xpc_value *value);
