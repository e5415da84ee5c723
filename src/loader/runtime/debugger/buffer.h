// Bytes being put together. Running out of memory is remembered, and checked once at the end.
#pragma once

#include "loader/support/memory.h"

#include <stdint.h>
#include <string.h>

struct buffer {
    LIST(uint8_t) bytes;
    bool incomplete;
};

// Returns where the data starts.
static inline size_t buffer_add(struct buffer *buffer, const void *data, size_t size) {
    size_t start = buffer->bytes.count;
    if (!LIST_RESERVE(&buffer->bytes, start + size)) {
        buffer->incomplete = true;
    } else if (size) {
        memcpy(buffer->bytes.items + start, data, size);
        buffer->bytes.count += size;
    }
    return start;
}

static inline void buffer_replace(struct buffer *buffer, size_t at, const void *data, size_t size) {
    if (!buffer->incomplete)
        memcpy(buffer->bytes.items + at, data, size);
}

// Pads with zeros to a multiple of 8 bytes from `origin`.
static inline void buffer_align(struct buffer *buffer, size_t origin) {
    buffer_add(buffer, &(uint64_t){}, (origin - buffer->bytes.count) % sizeof(uint64_t));
}
