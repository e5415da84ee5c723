// The inside of scanf. A unit is a byte, or a wide character for the wscanf family.
#pragma once

#include "system/stdio/conversion.h"
#include "system/stdio/stream.h"

struct scanner {
    darwin_FILE *stream;
    const void *text; // when there is no stream
    bool is_wide;
    struct locale *locale;
    size_t consumed;
    struct growing_sink token; // the number being read
};

struct scan_field {
    char letter;
    enum length_modifier length;
    size_t width;
    const char *set, *set_end; // of %[, inside the brackets
    void *out;                 // null if the value is not kept
};

enum scan_result { SCAN_MATCHED, SCAN_MISMATCHED, SCAN_INPUT_FAILED };

static inline int scanner_get(struct scanner *scanner) {
    int unit;
    if (scanner->stream) {
        unit = scanner->is_wide ? stream_get_wide(scanner->stream, scanner->locale)
                                : stream_get(scanner->stream);
    } else {
        unit = scanner->is_wide ? ((const darwin_wchar_t *)scanner->text)[scanner->consumed]
                                : ((const uint8_t *)scanner->text)[scanner->consumed];
        unit = unit ? unit : DARWIN_EOF;
    }
    scanner->consumed += unit != DARWIN_EOF;
    return unit;
}

static inline void scanner_unget(struct scanner *scanner, int unit) {
    if (unit == DARWIN_EOF)
        return;
    scanner->consumed--;
    if (scanner->stream && scanner->is_wide)
        stream_unget_wide(unit, scanner->stream, scanner->locale);
    else if (scanner->stream)
        stream_unget(unit, scanner->stream);
}

enum scan_result scan_integer(struct scanner *scanner, const struct scan_field *field);
enum scan_result scan_real(struct scanner *scanner, const struct scan_field *field);
