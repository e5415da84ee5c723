// The scanf and wscanf families. A wide format is read in the form that utf8_encode gives it.
#include "system/locale/utf8.h"
#include "system/stdio/scanner.h"

#include <stdlib.h>
#include <string.h>

static int take_format_unit(const struct scanner *scanner, const char **cursor) {
    uint32_t unit = (uint8_t)**cursor;
    *cursor += scanner->is_wide ? utf8_decode_trusted(&unit, *cursor) : 1;
    return unit;
}

static bool is_space(const struct scanner *scanner, int unit) {
    if (unit > ' ' && unit < 0x80)
        return false;
    return darwin____runetype_l(unit, scanner->locale) & DARWIN__CTYPE_S;
}

// False at the end of the input.
static bool skip_spaces(struct scanner *scanner) {
    int unit;
    do
        unit = scanner_get(scanner);
    while (is_space(scanner, unit));
    scanner_unget(scanner, unit);
    return unit != DARWIN_EOF;
}

static enum scan_result scan_literal(struct scanner *scanner, int wanted) {
    int unit = scanner_get(scanner);
    if (unit == wanted)
        return SCAN_MATCHED;
    scanner_unget(scanner, unit);
    return unit == DARWIN_EOF ? SCAN_INPUT_FAILED : SCAN_MISMATCHED;
}

static bool is_in_set(const struct scanner *scanner, const struct scan_field *field, int unit) {
    bool is_negated = *field->set == '^';
    for (const char *cursor = field->set + is_negated; cursor < field->set_end;) {
        int first = take_format_unit(scanner, &cursor), last = first;
        if (*cursor == '-' && cursor + 1 < field->set_end) {
            const char *after = cursor + 1;
            int bound = take_format_unit(scanner, &after);
            if (bound >= first) {
                last = bound;
                cursor = after;
            }
        }
        if (unit >= first && unit <= last)
            return !is_negated;
    }
    return is_negated;
}

static bool belongs(const struct scanner *scanner, const struct scan_field *field, int unit) {
    if (field->letter == '[')
        return is_in_set(scanner, field, unit);
    bool is_part_of_character = !scanner->is_wide && field->length == LENGTH_LONG && unit >= 0x80;
    return field->letter == 'c' || is_part_of_character || !is_space(scanner, unit);
}

// Returns how many bytes of `out` the unit becomes, or what mbrtowc does when there is no
// character.
static size_t convert_unit(const struct scanner *scanner, const struct scan_field *field, int unit,
                           void *out, struct conversion_state *state) {
    bool wants_wide = field->length == LENGTH_LONG;
    if (scanner->is_wide && !wants_wide)
        return darwin_wcrtomb_l(out, unit, nullptr, scanner->locale);
    if (!wants_wide) {
        *(char *)out = unit;
        return 1;
    }
    *(darwin_wchar_t *)out = unit;
    size_t length =
        scanner->is_wide ? 1 : darwin_mbrtowc_l(out, &(char){unit}, 1, state, scanner->locale);
    return length < CONVERSION_INCOMPLETE ? sizeof(darwin_wchar_t) : length;
}

static enum scan_result scan_text(struct scanner *scanner, const struct scan_field *field) {
    struct conversion_state state = {};
    char *out = field->out;
    size_t count = 0;
    int unit = 0;
    while (count < field->width) {
        unit = scanner_get(scanner);
        if (unit == DARWIN_EOF || !belongs(scanner, field, unit)) {
            scanner_unget(scanner, unit);
            break;
        }
        darwin_wchar_t converted[2];
        size_t size = convert_unit(scanner, field, unit, converted, &state);
        if (size == CONVERSION_INVALID)
            return SCAN_INPUT_FAILED;
        if (size == CONVERSION_INCOMPLETE)
            continue;
        if (out)
            out = mempcpy(out, converted, size);
        count++;
    }
    if (count == 0)
        return unit == DARWIN_EOF ? SCAN_INPUT_FAILED : SCAN_MISMATCHED;
    if (out && field->letter != 'c')
        memset(out, 0, field->length == LENGTH_LONG ? sizeof(darwin_wchar_t) : 1);
    return SCAN_MATCHED;
}

static enum scan_result scan_field(struct scanner *scanner, const struct scan_field *field) {
    switch (field->letter) {
    case 'n':
        if (field->out)
            store_integer(field->out, field->length, scanner->consumed);
        return SCAN_MATCHED;
    case 'c':
    case '[':
        return scan_text(scanner, field);
    case '\0':
        return SCAN_INPUT_FAILED;
    }
    if (!skip_spaces(scanner))
        return SCAN_INPUT_FAILED;
    switch (field->letter) {
    case '%':
        return scan_literal(scanner, '%');
    case 's':
        return scan_text(scanner, field);
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
    case 'p':
        return scan_integer(scanner, field);
    case 'a':
    case 'A':
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
        return scan_real(scanner, field);
    default:
        return SCAN_MISMATCHED;
    }
}

// A closing bracket that comes first is a member.
static void parse_set(const char **cursor, struct scan_field *field) {
    const char *first = *cursor + (**cursor == '^');
    field->set = *cursor;
    field->set_end = strchrnul(first + (*first == ']'), ']');
    *cursor = field->set_end + (*field->set_end == ']');
}

static struct scan_field parse_field(const char **cursor, darwin_va_list all,
                                     struct darwin_arguments *rest) {
    int number = parse_argument_number(cursor);
    if (number)
        *rest = darwin_arguments_of(all);
    while (--number > 0)
        (void)va_arg(rest->host, void *);
    bool is_kept = **cursor != '*';
    *cursor += !is_kept;
    struct scan_field field = {.width = parse_decimal(cursor)};
    field.length = parse_length(cursor);
    field.letter = **cursor;
    if (!field.letter)
        return field;
    ++*cursor;
    if (field.letter < 'a' && strchr("CDOSU", field.letter)) {
        field.letter += 'a' - 'A';
        field.length = LENGTH_LONG;
    }
    if (field.letter == '[')
        parse_set(cursor, &field);
    if (field.width == 0)
        field.width = field.letter == 'c' ? 1 : SIZE_MAX;
    if (is_kept && field.letter != '%')
        field.out = va_arg(rest->host, void *);
    return field;
}

static int scan(struct scanner scanner, const char *format, darwin_va_list list) {
    struct darwin_arguments rest = darwin_arguments_of(list);
    enum scan_result result = SCAN_MATCHED;
    int assigned = 0;
    bool has_converted = false;
    while (*format && result == SCAN_MATCHED) {
        int unit = take_format_unit(&scanner, &format);
        if (is_space(&scanner, unit)) {
            skip_spaces(&scanner);
        } else if (unit != '%') {
            result = scan_literal(&scanner, unit);
        } else {
            struct scan_field field = parse_field(&format, list, &rest);
            result = scan_field(&scanner, &field);
            if (result == SCAN_MATCHED && field.letter != 'n' && field.letter != '%') {
                has_converted = true;
                assigned += field.out != nullptr;
            }
        }
    }
    free(scanner.token.start);
    return result == SCAN_INPUT_FAILED && !has_converted ? DARWIN_EOF : assigned;
}

static int scan_wide(struct scanner scanner, const darwin_wchar_t *format, darwin_va_list list) {
    char *encoded = utf8_from_wide(format);
    scanner.is_wide = true;
    int result = encoded ? scan(scanner, encoded, list) : DARWIN_EOF;
    free(encoded);
    return result;
}

int darwin_vfscanf_l(darwin_FILE *stream, struct locale *locale, const char *format,
                     darwin_va_list list) {
    LOCK_FOR_BLOCK(stream);
    return scan((struct scanner){.stream = stream, .locale = locale}, format, list);
}

int darwin_vscanf_l(struct locale *locale, const char *format, darwin_va_list list) {
    return darwin_vfscanf_l(darwin___stdinp, locale, format, list);
}

int darwin_vsscanf_l(const char *text, struct locale *locale, const char *format,
                     darwin_va_list list) {
    return scan((struct scanner){.text = text, .locale = locale}, format, list);
}

int darwin_vfwscanf_l(darwin_FILE *stream, struct locale *locale, const darwin_wchar_t *format,
                      darwin_va_list list) {
    LOCK_FOR_BLOCK(stream);
    return scan_wide((struct scanner){.stream = stream, .locale = locale}, format, list);
}

int darwin_vwscanf_l(struct locale *locale, const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vfwscanf_l(darwin___stdinp, locale, format, list);
}

int darwin_vswscanf_l(const darwin_wchar_t *text, struct locale *locale,
                      const darwin_wchar_t *format, darwin_va_list list) {
    return scan_wide((struct scanner){.text = text, .locale = locale}, format, list);
}

int darwin_vfscanf(darwin_FILE *stream, const char *format, darwin_va_list list) {
    return darwin_vfscanf_l(stream, locale_current(), format, list);
}

int darwin_vscanf(const char *format, darwin_va_list list) {
    return darwin_vscanf_l(locale_current(), format, list);
}

int darwin_vsscanf(const char *text, const char *format, darwin_va_list list) {
    return darwin_vsscanf_l(text, locale_current(), format, list);
}

int darwin_vfwscanf(darwin_FILE *stream, const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vfwscanf_l(stream, locale_current(), format, list);
}

int darwin_vwscanf(const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vwscanf_l(locale_current(), format, list);
}

int darwin_vswscanf(const darwin_wchar_t *text, const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vswscanf_l(text, locale_current(), format, list);
}
