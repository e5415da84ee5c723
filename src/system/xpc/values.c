#include "system/core/errors.h"
#include "system/stdio/stdio.h"
#include "system/time/nanoseconds.h"
#include "system/xpc/xpc.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { UUID_SIZE = 16, HASH_FACTOR = 33 };

#define DEFINE_TYPE(name) const struct xpc_type darwin__xpc_type_##name = {#name}
DEFINE_TYPE(array);
DEFINE_TYPE(bool);
DEFINE_TYPE(connection);
DEFINE_TYPE(data);
DEFINE_TYPE(date);
DEFINE_TYPE(dictionary);
DEFINE_TYPE(double);
DEFINE_TYPE(error);
DEFINE_TYPE(int64);
DEFINE_TYPE(null);
DEFINE_TYPE(string);
DEFINE_TYPE(uint64);
DEFINE_TYPE(uuid);

struct xpc_value darwin__xpc_bool_true = {GLOBAL_OBJECT, &darwin__xpc_type_bool},
                 darwin__xpc_bool_false = {GLOBAL_OBJECT, &darwin__xpc_type_bool};

static void destroy_value(struct object *object) {
    struct xpc_value *value = (struct xpc_value *)object;
    for (size_t i = 0; i < value->count; i++) {
        free((char *)value->entries[i].key);
        darwin_dispatch_release(value->entries[i].value);
    }
    free(value->entries);
}

struct xpc_value *xpc_new(const struct xpc_type *type, const void *bytes, size_t size) {
    static const struct object_type counted = {destroy_value};
    struct xpc_value *value = new_object(&counted, sizeof *value + size, nullptr);
    value->type = type;
    value->bytes = size ? memcpy(value + 1, bytes, size) : nullptr;
    value->size = size;
    return value;
}

static const void *bytes_of(const struct xpc_value *value, const struct xpc_type *type) {
    return xpc_is(value, type) ? value->bytes : nullptr;
}

const struct xpc_type *darwin_xpc_get_type(const struct xpc_value *value) { return value->type; }
const char *darwin_xpc_type_get_name(const struct xpc_type *type) { return type->name; }

struct xpc_value *darwin_xpc_null_create() {
    static struct xpc_value null = {GLOBAL_OBJECT, &darwin__xpc_type_null};
    return &null;
}

struct xpc_value *darwin_xpc_bool_create(unsigned scalar) {
    return scalar ? &darwin__xpc_bool_true : &darwin__xpc_bool_false;
}

unsigned darwin_xpc_bool_get_value(const struct xpc_value *value) {
    return value == &darwin__xpc_bool_true;
}

#define DEFINE_NUMBER(name, type) \
    struct xpc_value *darwin_xpc_##name##_create(type scalar) { \
        return xpc_new(&darwin__xpc_type_##name, &scalar, sizeof scalar); \
    } \
    type darwin_xpc_##name##_get_value(const struct xpc_value *value) { \
        return xpc_is(value, &darwin__xpc_type_##name) ? *(const type *)value->bytes : 0; \
    }
DEFINE_NUMBER(int64, int64_t)
DEFINE_NUMBER(uint64, uint64_t)
DEFINE_NUMBER(double, double)
DEFINE_NUMBER(date, int64_t)

struct xpc_value *darwin_xpc_date_create_from_current() {
    return darwin_xpc_date_create((int64_t)clock_nanoseconds(CLOCK_REALTIME));
}

struct xpc_value *darwin_xpc_data_create(const void *bytes, size_t size) {
    return xpc_new(&darwin__xpc_type_data, bytes, bytes ? size : 0);
}

size_t darwin_xpc_data_get_length(const struct xpc_value *value) {
    return xpc_is(value, &darwin__xpc_type_data) ? value->size : 0;
}

const void *darwin_xpc_data_get_bytes_ptr(const struct xpc_value *value) {
    return bytes_of(value, &darwin__xpc_type_data);
}

size_t darwin_xpc_data_get_bytes(const struct xpc_value *value, void *out, size_t offset,
                                 size_t size) {
    if (offset >= darwin_xpc_data_get_length(value))
        return 0;
    size = MIN(size, value->size - offset);
    memcpy(out, (const char *)value->bytes + offset, size);
    return size;
}

struct xpc_value *darwin_xpc_string_create(const char *text) {
    return xpc_new(&darwin__xpc_type_string, text, strlen(text) + 1);
}

struct xpc_value *darwin_xpc_string_create_with_format_and_arguments(const char *format,
                                                                     darwin_va_list list) {
    char *text;
    if (darwin_vasprintf(&text, format, list) < 0)
        stop_program("xpc_string_create_with_format: cannot format %s", format);
    struct xpc_value *value = darwin_xpc_string_create(text);
    free(text);
    return value;
}

size_t darwin_xpc_string_get_length(const struct xpc_value *value) {
    return xpc_is(value, &darwin__xpc_type_string) ? value->size - 1 : 0;
}

const char *darwin_xpc_string_get_string_ptr(const struct xpc_value *value) {
    return bytes_of(value, &darwin__xpc_type_string);
}

struct xpc_value *darwin_xpc_uuid_create(const uint8_t *uuid) {
    return xpc_new(&darwin__xpc_type_uuid, uuid, UUID_SIZE);
}

const uint8_t *darwin_xpc_uuid_get_bytes(const struct xpc_value *value) {
    return bytes_of(value, &darwin__xpc_type_uuid);
}

// Constants and connections are equal only to themselves.
static bool has_identity(const struct xpc_value *value) {
    return !value->object.type || value->type == &darwin__xpc_type_connection;
}

struct xpc_value *darwin_xpc_copy(struct xpc_value *value) {
    if (has_identity(value)) {
        darwin_dispatch_retain(value);
        return value;
    }
    struct xpc_value *copy = xpc_new(value->type, value->bytes, value->size);
    for (size_t i = 0; i < value->count; i++) {
        struct xpc_value *element = darwin_xpc_copy(value->entries[i].value);
        xpc_append_entry(copy, value->entries[i].key, element);
        darwin_dispatch_release(element);
    }
    return copy;
}

int darwin_xpc_equal(const struct xpc_value *one, const struct xpc_value *other) {
    if (!other || has_identity(one))
        return one == other;
    if (one->type != other->type || one->size != other->size || one->count != other->count)
        return false;
    for (size_t i = 0; i < one->count; i++) {
        const char *key = one->entries[i].key;
        if (!darwin_xpc_equal(one->entries[i].value,
                              key ? darwin_xpc_dictionary_get_value(other, key)
                                  : other->entries[i].value))
            return false;
    }
    return !one->size || memcmp(one->bytes, other->bytes, one->size) == 0;
}

// Entries are summed, since a dictionary's order does not count.
size_t darwin_xpc_hash(const struct xpc_value *value) {
    size_t hash = (uintptr_t)value->type;
    for (size_t i = 0; i < value->size; i++)
        hash = hash * HASH_FACTOR + ((const uint8_t *)value->bytes)[i];
    for (size_t i = 0; i < value->count; i++)
        hash += darwin_xpc_hash(value->entries[i].value);
    return hash;
}
