#pragma once

#include "frameworks/core_foundation/base.h"

struct cf_data {
    struct cf_object object;
    uint8_t *bytes;
    long length, capacity;
    const void *deallocator;
};

struct cf_data *darwin_CFDataCreateCopy(const void *allocator, const struct cf_data *data);
struct cf_data *darwin_CFDataCreateWithBytesNoCopy(const void *allocator, void *bytes, long length,
                                                   const void *deallocator);
