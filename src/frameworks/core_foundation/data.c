#include "frameworks/core_foundation/data.h"

#include "frameworks/core_foundation/string.h"

#include <string.h>

static void finalize(void *object) {
    struct cf_data *data = object;
    darwin_CFAllocatorDeallocate(data->deallocator, data->bytes);
}

static bool equal(const void *one, const void *other) {
    const struct cf_data *first = one, *second = other;
    return first->length == second->length &&
           (!first->length || memcmp(first->bytes, second->bytes, first->length) == 0);
}

static size_t hash(const void *object) {
    const struct cf_data *data = object;
    size_t sum = data->length;
    for (long i = 0; i < data->length; i++)
        sum = sum * 257 + data->bytes[i];
    return sum;
}

static void describe(const void *object, struct cf_string *onto) {
    const struct cf_data *data = object;
    cf_string_printf(onto, "{length = %ld, bytes = 0x", data->length);
    for (long i = 0; i < data->length; i++)
        cf_string_printf(onto, "%02x", data->bytes[i]);
    cf_append_character(onto, '}');
}

void cf_data_start() {
    cf_operations[CF_DATA] = (struct cf_operations){"CFData", finalize, equal, hash, describe};
}

size_t darwin_CFDataGetTypeID() { return CF_DATA; }
long darwin_CFDataGetLength(const struct cf_data *data) { return data->length; }
uint8_t *darwin_CFDataGetBytePtr(const struct cf_data *data) { return data->bytes; }

void darwin_CFDataGetBytes(const struct cf_data *data, struct cf_range range, uint8_t *buffer) {
    cf_check_range("CFDataGetBytes", range, data->length);
    memcpy(buffer, data->bytes + range.location, range.length);
}

struct cf_data *darwin_CFDataCreateWithBytesNoCopy([[maybe_unused]] const void *allocator,
                                                   void *bytes, long length,
                                                   const void *deallocator) {
    struct cf_data *data = cf_create(CF_DATA, sizeof *data);
    data->bytes = bytes;
    data->length = data->capacity = length;
    data->deallocator = deallocator;
    return data;
}

struct cf_data *darwin_CFDataCreate(const void *allocator, const void *bytes, long length) {
    void *copy = cf_resize(nullptr, length, 1);
    if (length)
        memcpy(copy, bytes, length);
    return darwin_CFDataCreateWithBytesNoCopy(allocator, copy, length, nullptr);
}

struct cf_data *darwin_CFDataCreateCopy(const void *allocator, const struct cf_data *data) {
    return darwin_CFDataCreate(allocator, data->bytes, data->length);
}

struct cf_data *darwin_CFDataCreateMutableCopy(const void *allocator, [[maybe_unused]] long limit,
                                               const struct cf_data *data) {
    struct cf_data *copy = darwin_CFDataCreateCopy(allocator, data);
    copy->object.flags = CF_IS_MUTABLE;
    return copy;
}

struct cf_data *darwin_CFDataCreateMutable(const void *allocator, long limit) {
    return darwin_CFDataCreateMutableCopy(allocator, limit, &(struct cf_data){});
}

void darwin_CFDataSetLength(struct cf_data *data, long length) {
    cf_check_mutable("CFDataSetLength", data);
    cf_check_range("CFDataSetLength", (struct cf_range){0, length}, INT64_MAX / 2);
    if (length > data->capacity)
        data->bytes = cf_resize(data->bytes, data->capacity = length + data->length, 1);
    if (length > data->length)
        memset(data->bytes + data->length, 0, length - data->length);
    data->length = length;
}

void darwin_CFDataIncreaseLength(struct cf_data *data, long extra) {
    darwin_CFDataSetLength(data, data->length + extra);
}

void darwin_CFDataReplaceBytes(struct cf_data *data, struct cf_range range, const void *bytes,
                               long count) {
    cf_check_mutable("CFDataReplaceBytes", data);
    cf_check_range("CFDataReplaceBytes", range, data->length);
    struct cf_data *added CF_SCOPED =
        darwin_CFDataCreate(nullptr, bytes, count); // they may be its own
    long end = range.location + range.length, tail = data->length - end;
    if (count > range.length)
        darwin_CFDataIncreaseLength(data, count - range.length);
    memmove(data->bytes + range.location + count, data->bytes + end, tail);
    memcpy(data->bytes + range.location, added->bytes, count);
    data->length = range.location + count + tail;
}

void darwin_CFDataAppendBytes(struct cf_data *data, const void *bytes, long count) {
    darwin_CFDataReplaceBytes(data, (struct cf_range){data->length, 0}, bytes, count);
}

void darwin_CFDataDeleteBytes(struct cf_data *data, struct cf_range range) {
    darwin_CFDataReplaceBytes(data, range, nullptr, 0);
}
