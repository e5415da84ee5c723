#include "system/iconv/encodings.h"

#include "system/core/translate.h"
#include "system/locale/utf8.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff };

// Where a name gives no byte order, Darwin's is big-endian, unlike glibc's.
static const struct {
    char names[40];
    struct encoding encoding;
} unicode_encodings[] = {
    {"UTF-8", {FORM_UTF8}},
    {"UTF-16", {FORM_UTF16, .is_big_endian = true, .reads_mark = true, .writes_mark = true}},
    {"UTF-16BE", {FORM_UTF16, .is_big_endian = true}},
    {"UTF-16LE", {FORM_UTF16}},
    {"UTF-32", {FORM_UTF32, .is_big_endian = true, .reads_mark = true, .writes_mark = true}},
    {"UTF-32BE UCS-4BE", {FORM_UTF32, .is_big_endian = true}},
    {"UTF-32LE UCS-4LE UCS-4-INTERNAL WCHAR_T", {FORM_UTF32}},
    {"UCS-2 ISO-10646-UCS-2", {FORM_UCS2, .is_big_endian = true, .reads_mark = true}},
    {"UCS-2BE UNICODEBIG", {FORM_UCS2, .is_big_endian = true}},
    {"UCS-2LE UNICODELITTLE UCS-2-INTERNAL", {FORM_UCS2}},
    {"UCS-4 ISO-10646-UCS-4", {FORM_UTF32, .is_big_endian = true, .reads_mark = true}},
};

const char *encoding_at(size_t index, struct encoding *out) {
    if (index < COUNT_OF(unicode_encodings)) {
        *out = unicode_encodings[index].encoding;
        return unicode_encodings[index].names;
    }
    *out = (struct encoding){FORM_CODE_PAGE,
                             .page = code_page_at(index - COUNT_OF(unicode_encodings))};
    return out->page ? out->page->names : nullptr;
}

const char *darwin_locale_charset() {
    const char *codeset = darwin_nl_langinfo_l(DARWIN_CODESET, locale_current());
    return strcmp(codeset, "US-ASCII") == 0 ? "ASCII" : codeset;
}

const char *encoding_named(const char *name, size_t length, struct encoding *out) {
    if (length == 0 || is_encoding_name("CHAR", name, length)) {
        name = darwin_locale_charset();
        length = strlen(name);
    }
    for (size_t i = 0;; i++) {
        const char *names = encoding_at(i, out);
        if (!names || is_encoding_name(names, name, length))
            return names;
    }
}

size_t encoding_unit_size(const struct encoding *encoding) {
    static const uint8_t sizes[] = {
        [FORM_CODE_PAGE] = 1, [FORM_UTF8] = 1, [FORM_UCS2] = 2, [FORM_UTF16] = 2, [FORM_UTF32] = 4};
    return sizes[encoding->form];
}

static uint32_t read_unit(const char *bytes, size_t size, bool is_big_endian) {
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (uint8_t)bytes[is_big_endian ? i : size - 1 - i];
    return unit;
}

static char *write_unit(const struct encoding *encoding, char *out, uint32_t unit) {
    size_t size = encoding_unit_size(encoding);
    for (size_t i = 0; i < size; i++, unit >>= 8)
        out[encoding->is_big_endian ? size - 1 - i : i] = unit;
    return out + size;
}

static size_t decode_units(struct encoding *encoding, uint32_t *out, const char *bytes,
                           size_t size) {
    size_t unit = encoding_unit_size(encoding);
    if (size < unit)
        return CONVERSION_INCOMPLETE;
    if (encoding->reads_mark) {
        encoding->reads_mark = false;
        encoding->is_big_endian = read_unit(bytes, unit, false) != BYTE_ORDER_MARK;
        *out = NO_CHARACTER;
        if (read_unit(bytes, unit, encoding->is_big_endian) == BYTE_ORDER_MARK)
            return unit;
    }
    *out = read_unit(bytes, unit, encoding->is_big_endian);
    if (encoding->form != FORM_UTF16 || !is_surrogate_pair(*out, FIRST_LOW_SURROGATE))
        return is_unicode(*out) ? unit : CONVERSION_INVALID;
    if (size < 2 * unit)
        return CONVERSION_INCOMPLETE;
    uint32_t low = read_unit(bytes + unit, unit, encoding->is_big_endian);
    if (!is_surrogate_pair(*out, low))
        return CONVERSION_INVALID;
    *out = join_surrogates(*out, low);
    return 2 * unit;
}

size_t encoding_decode(struct encoding *encoding, uint32_t *out, const char *bytes, size_t size) {
    if (encoding->form == FORM_UTF8)
        return utf8_decode(out, bytes, size);
    if (encoding->form != FORM_CODE_PAGE)
        return decode_units(encoding, out, bytes, size);
    *out = code_page_decode(encoding->page, *bytes);
    return is_unicode(*out) ? 1 : CONVERSION_INVALID;
}

static size_t encode_units(struct encoding *encoding, char *out, uint32_t character) {
    if (encoding->form == FORM_UCS2 && character > UINT16_MAX)
        return CONVERSION_INVALID;
    char *end = encoding->writes_mark ? write_unit(encoding, out, BYTE_ORDER_MARK) : out;
    encoding->writes_mark = false;
    if (encoding->form == FORM_UTF16 && character > UINT16_MAX) {
        end = write_unit(encoding, end, FIRST_HIGH_SURROGATE + ((character - 0x10000) >> 10));
        character = FIRST_LOW_SURROGATE + (character & 0x3ff);
    }
    return write_unit(encoding, end, character) - out;
}

size_t encoding_encode(struct encoding *encoding, char out[LONGEST_ENCODED], uint32_t character) {
    if (encoding->form == FORM_UTF8)
        return utf8_encode(out, character);
    if (encoding->form != FORM_CODE_PAGE)
        return encode_units(encoding, out, character);
    int byte = code_page_encode(encoding->page, character);
    *out = byte;
    return byte < 0 ? CONVERSION_INVALID : 1;
}
