// Every attribute object opens with a signature, and most of its functions only store or fetch one
// field. These macros write those functions.
#pragma once

#include "system/core/errors.h"
#include "system/threads/abi.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define DEFINE_GETTER(name, object_type, valid_signature, value_type, field) \
    int darwin_##name(const object_type *attributes, value_type *value) { \
        if (attributes->signature != (valid_signature)) \
            return DARWIN_EINVAL; \
        *value = attributes->field; \
        return 0; \
    }

// `is_valid` is an expression in `value`.
#define DEFINE_SETTER(name, object_type, valid_signature, value_type, field, is_valid) \
    int darwin_##name(object_type *attributes, value_type value) { \
        if (attributes->signature != (valid_signature) || !(is_valid)) \
            return DARWIN_EINVAL; \
        attributes->field = value; \
        return 0; \
    }

#define DEFINE_FIELD(prefix, suffix, object_type, valid_signature, value_type, field, is_valid) \
    DEFINE_GETTER(prefix##_get##suffix, object_type, valid_signature, value_type, field) \
    DEFINE_SETTER(prefix##_set##suffix, object_type, valid_signature, value_type, field, is_valid)

#define DEFINE_DESTROYER(prefix, object_type, valid_signature) \
    int darwin_##prefix##_destroy(object_type *attributes) { \
        if (attributes->signature != (valid_signature)) \
            return DARWIN_EINVAL; \
        attributes->signature = 0; \
        return 0; \
    }
// NOLINTEND(bugprone-macro-parentheses)

// The attributes of a condition variable, and of a read-write lock.
struct sharing_attributes {
    long signature;
    int sharing;
};

enum { SHARING_ATTRIBUTES_SIGNATURE = 0x53485241 }; // "SHRA"

static inline bool is_sharing(int value) {
    return value == DARWIN_PTHREAD_PROCESS_SHARED || value == DARWIN_PTHREAD_PROCESS_PRIVATE;
}
