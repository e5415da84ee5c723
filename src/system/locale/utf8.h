#pragma once

#include "system/locale/locale.h"

enum { UNICODE_LAST = 0x10ffff, FIRST_HIGH_SURROGATE = 0xd800, FIRST_LOW_SURROGATE = 0xdc00 };

static inline bool is_surrogate(uint32_t character) {
    return character >> 11 == FIRST_HIGH_SURROGATE >> 11;
}
static inline bool is_unicode(uint32_t value) {
    return value <= UNICODE_LAST && !is_surrogate(value);
}
static inline bool utf8_is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

static inline bool is_surrogate_pair(uint32_t high, uint32_t low) {
    return high >> 10 == FIRST_HIGH_SURROGATE >> 10 && low >> 10 == FIRST_LOW_SURROGATE >> 10;
}

static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

// Each returns the length in bytes. These two carry any 32-bit value in up to six, so that wide
// text can pass through code written for bytes.
size_t utf8_encode(char *out, uint32_t value);
size_t utf8_decode_trusted(uint32_t *out, const char *bytes);

// Accepts only Unicode's shortest forms; otherwise CONVERSION_INVALID or CONVERSION_INCOMPLETE.
size_t utf8_decode(uint32_t *out, const char *bytes, size_t size);

// The encoded form of a wide string, from malloc.
char *utf8_from_wide(const darwin_wchar_t *text);
