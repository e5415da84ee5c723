// The encodings that iconv knows, each as a way to read and write one Unicode character.
#pragma once

#include "system/locale/unicode.h"

enum { LONGEST_ENCODED = 8 }; // a byte order mark and a character

// What decoding a byte order mark yields.
constexpr uint32_t NO_CHARACTER = UINT32_MAX;

enum encoding_form { FORM_CODE_PAGE, FORM_UTF8, FORM_UCS2, FORM_UTF16, FORM_UTF32 };

struct encoding {
    enum encoding_form form;
    bool is_big_endian;
    bool reads_mark, writes_mark; // cleared after the first character
    const struct code_page *page;
};

// Returns the encoding's names, separated by spaces, or null past the last.
const char *encoding_at(size_t index, struct encoding *out);
const char *encoding_named(const char *name, size_t length, struct encoding *out);

// Each returns a size in bytes, CONVERSION_INVALID, or when decoding CONVERSION_INCOMPLETE.
size_t encoding_decode(struct encoding *encoding, uint32_t *out, const char *bytes, size_t size);
size_t encoding_encode(struct encoding *encoding, char out[LONGEST_ENCODED], uint32_t character);

size_t encoding_unit_size(const struct encoding *encoding);
