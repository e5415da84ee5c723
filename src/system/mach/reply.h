// The *_info calls fill an array of 32-bit words, whose length goes in and comes back out.
#pragma once

#include "system/mach/abi.h"

#include <stddef.h>
#include <string.h>

// For a structure that has grown over the years, of which a caller gets as much as it knows.
static inline darwin_kern_return_t reply_with_at_least(size_t minimum, const void *value,
                                                       size_t size, void *info, unsigned *count) {
    if (*count < minimum / sizeof(uint32_t))
        return DARWIN_KERN_INVALID_ARGUMENT;
    if (*count > size / sizeof(uint32_t))
        *count = size / sizeof(uint32_t);
    memcpy(info, value, *count * sizeof(uint32_t));
    return DARWIN_KERN_SUCCESS;
}

#define REPLY_WITH(value, info, count) \
    reply_with_at_least(sizeof(value), &(value), sizeof(value), info, count)
