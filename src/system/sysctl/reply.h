// Collects an answer in the program's buffer, or only measures it if there is no buffer.
#pragma once

#include "system/core/errors.h"

#include <stdint.h>
#include <string.h>

struct reply {
    char *buffer;
    size_t capacity, length;
};

// Each returns 0 or a Darwin error number.
static inline int reply_bytes(struct reply *reply, const void *bytes, size_t size) {
    if (reply->buffer) {
        if (size > reply->capacity - reply->length)
            return DARWIN_ENOMEM;
        memcpy(reply->buffer + reply->length, bytes, size);
    }
    reply->length += size;
    return 0;
}

static inline int reply_text(struct reply *reply, const char *text) {
    return reply_bytes(reply, text, strlen(text) + 1);
}

// A 64-bit number also goes into an int, if it fits.
static inline int reply_number(struct reply *reply, int64_t number, size_t size) {
    if (size > sizeof(int) && reply->buffer && reply->capacity == sizeof(int)) {
        if (number != (int)number)
            return DARWIN_ERANGE;
        size = sizeof(int);
    }
    return reply_bytes(reply, &number, size);
}
