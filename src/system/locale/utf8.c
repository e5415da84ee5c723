#include "system/locale/utf8.h"

#include <stdlib.h>
#include <wchar.h>

static size_t encoded_length(uint32_t value) {
    if (value < 0x80)
        return 1;
    size_t length = 2;
    while (length < DARWIN_MB_LEN_MAX && value >> (5 * length + 1))
        length++;
    return length;
}

static size_t length_from_lead(uint8_t lead) {
    if (lead < 0x80)
        return 1;
    return lead >= 0xfc ? DARWIN_MB_LEN_MAX : __builtin_clz((uint8_t)~lead) - 24;
}

size_t utf8_encode(char *out, uint32_t value) {
    size_t length = encoded_length(value);
    for (size_t i = length - 1; i > 0; i--, value >>= 6)
        out[i] = 0x80 | (value & 0x3f);
    out[0] = length == 1 ? value : 0xff00 >> length | value;
    return length;
}

size_t utf8_decode_trusted(uint32_t *out, const char *bytes) {
    size_t length = length_from_lead(bytes[0]);
    uint32_t value = bytes[0] & 0xff >> length;
    for (size_t i = 1; i < length; i++)
        value = value << 6 | (bytes[i] & 0x3f);
    *out = value;
    return length;
}

size_t utf8_decode(uint32_t *out, const char *bytes, size_t size) {
    if (size == 0)
        return CONVERSION_INCOMPLETE;
    uint8_t lead = bytes[0];
    if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4))
        return CONVERSION_INVALID;
    size_t length = length_from_lead(lead);
    for (size_t i = 1; i < length; i++) {
        if (i == size)
            return CONVERSION_INCOMPLETE;
        if (!utf8_is_continuation(bytes[i]))
            return CONVERSION_INVALID;
    }
    utf8_decode_trusted(out, bytes);
    return is_unicode(*out) && encoded_length(*out) == length ? length : CONVERSION_INVALID;
}

char *utf8_from_wide(const darwin_wchar_t *text) {
    char *bytes = malloc(wcslen((const wchar_t *)text) * DARWIN_MB_LEN_MAX + 1);
    if (!bytes)
        return nullptr;
    char *end = bytes;
    while (*text)
        end += utf8_encode(end, *text++);
    *end = '\0';
    return bytes;
}
