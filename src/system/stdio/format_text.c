// printf's conversions of characters, strings and objects.
#include "system/core/errors.h"
#include "system/locale/utf8.h"
#include "system/stdio/conversion.h"

#include <stdlib.h>
#include <string.h>

enum encoding { ENCODING_BYTES, ENCODING_WIDE, ENCODING_UTF16 };

static enum encoding encoding_of(const struct printer *printer,
                                 const struct conversion *conversion) {
    if (conversion->letter == 'C' || conversion->letter == 'S')
        return printer->options->describe_object ? ENCODING_UTF16 : ENCODING_WIDE;
    return conversion->length == LENGTH_LONG ? ENCODING_WIDE : ENCODING_BYTES;
}

static size_t encode(const struct printer *printer, char *out, darwin_wchar_t character) {
    const struct format_options *options = printer->options;
    if (options->is_wide || options->describe_object)
        return utf8_encode(out, character);
    return darwin_wcrtomb_l(out, character, nullptr, options->locale);
}

// Returns how many bytes the character took, 0 at the end, or CONVERSION_INVALID.
static size_t decode(const struct printer *printer, darwin_wchar_t *out, const void *text,
                     enum encoding encoding) {
    if (encoding == ENCODING_BYTES)
        return darwin_mbrtowc_l(out, text, DARWIN_MB_LEN_MAX, &(struct conversion_state){},
                                printer->options->locale);
    if (encoding == ENCODING_WIDE) {
        *out = *(const darwin_wchar_t *)text;
        return *out ? sizeof *out : 0;
    }
    const uint16_t *units = text;
    if (units[0] == 0)
        return 0;
    bool is_pair = is_surrogate_pair(units[0], units[1]);
    *out = is_pair ? join_surrogates(units[0], units[1]) : units[0];
    return (1 + is_pair) * sizeof *units;
}

// Returns the columns of as many whole characters as fit in `limit`, and prints them if asked.
static size_t transcode(struct printer *printer, const char *text, enum encoding encoding,
                        size_t limit, bool should_print) {
    size_t columns = 0;
    while (columns < limit) {
        darwin_wchar_t character;
        char bytes[DARWIN_MB_LEN_MAX];
        size_t used = decode(printer, &character, text, encoding);
        if (used == 0)
            break;
        size_t size = used == CONVERSION_INVALID ? used : encode(printer, bytes, character);
        if (size == CONVERSION_INVALID)
            return size;
        size_t added = printer->options->is_wide ? 1 : size;
        if (added > limit - columns)
            break;
        if (should_print)
            print_bytes(printer, bytes, size);
        columns += added;
        text += used;
    }
    return columns;
}

void print_string(struct printer *printer, const struct conversion *conversion, const void *text) {
    enum encoding encoding = text ? encoding_of(printer, conversion) : ENCODING_BYTES;
    size_t limit = conversion->precision < 0 ? SIZE_MAX : (size_t)conversion->precision;
    if (!text)
        text = "(null)";
    if (encoding == ENCODING_BYTES && !printer->options->is_wide) {
        print_field(printer, conversion, "", text,
                    limit == SIZE_MAX ? strlen(text) : strnlen(text, limit));
        return;
    }
    size_t columns = transcode(printer, text, encoding, limit, false);
    if (columns == CONVERSION_INVALID) {
        printer_fail(printer, DARWIN_EILSEQ);
        return;
    }
    size_t padding = open_field(printer, conversion, "", columns);
    transcode(printer, text, encoding, columns, true);
    close_field(printer, padding);
}

void print_character(struct printer *printer, const struct conversion *conversion, int character) {
    char bytes[DARWIN_MB_LEN_MAX] = {character};
    size_t size = 1;
    if (encoding_of(printer, conversion) != ENCODING_BYTES)
        size = encode(printer, bytes, character);
    else if (printer->options->is_wide)
        size = encode(printer, bytes, (uint8_t)character);
    if (size == CONVERSION_INVALID)
        printer_fail(printer, DARWIN_EILSEQ);
    else
        print_field(printer, conversion, "", bytes, size);
}

void print_object(struct printer *printer, const struct conversion *conversion,
                  const void *object) {
    char *description = printer->options->describe_object(object);
    print_string(printer, conversion, description);
    free(description);
}
