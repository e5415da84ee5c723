#pragma once

#include "frameworks/core_foundation/base.h"

// How a collection treats what it holds. Any function may be null, and only keys have a hash.
struct cf_callbacks {
    long version;
    const void *(*retain)(const void *allocator, const void *value);
    void (*release)(const void *allocator, const void *value);
    struct cf_string *(*copy_description)(const void *value);
    BOOL (*equal)(const void *one, const void *other);
    size_t (*hash)(const void *key);
};

// Those for CoreFoundation objects.
extern struct cf_callbacks cf_object_callbacks;

struct cf_callbacks cf_value_callbacks(const struct cf_callbacks *given);

static inline const void *cf_keep(const struct cf_callbacks *callbacks, const void *value) {
    return callbacks->retain ? callbacks->retain(nullptr, value) : value;
}

static inline void cf_let_go(const struct cf_callbacks *callbacks, const void *value) {
    if (callbacks->release)
        callbacks->release(nullptr, value);
}

static inline bool cf_same(const struct cf_callbacks *callbacks, const void *one,
                           const void *other) {
    return one == other || (callbacks->equal && callbacks->equal(one, other));
}

void cf_describe_value(const struct cf_callbacks *callbacks, const void *value,
                       struct cf_string *onto);

struct cf_array;
struct cf_dictionary;

struct cf_array *darwin_CFArrayCreate(const void *allocator, const void *const *values, long count,
                                      const struct cf_callbacks *callbacks);
struct cf_array *darwin_CFArrayCreateCopy(const void *allocator, const struct cf_array *array);
struct cf_array *darwin_CFArrayCreateMutable(const void *allocator, long limit,
                                             const struct cf_callbacks *callbacks);
void darwin_CFArrayAppendValue(struct cf_array *array, const void *value);
long darwin_CFArrayGetCount(const struct cf_array *array);
const void *darwin_CFArrayGetValueAtIndex(const struct cf_array *array, long index);

struct cf_dictionary *darwin_CFDictionaryCreate(const void *allocator, const void *const *keys,
                                                const void *const *values, long count,
                                                const struct cf_callbacks *key_callbacks,
                                                const struct cf_callbacks *value_callbacks);
struct cf_dictionary *darwin_CFDictionaryCreateCopy(const void *allocator,
                                                    const struct cf_dictionary *dictionary);
struct cf_dictionary *darwin_CFDictionaryCreateMutable(const void *allocator, long limit,
                                                       const struct cf_callbacks *key_callbacks,
                                                       const struct cf_callbacks *value_callbacks);
void darwin_CFDictionarySetValue(struct cf_dictionary *dictionary, const void *key,
                                 const void *value);
const void *darwin_CFDictionaryGetValue(const struct cf_dictionary *dictionary, const void *key);
