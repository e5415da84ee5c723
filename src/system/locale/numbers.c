// Reading numbers from wide strings, and with a locale's decimal point. Each is copied into the
// form that the host reads, a byte for a character.
#include "system/core/errors.h"
#include "system/locale/locale.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct number_text {
    char *bytes, *end; // `end` is for the host to set
    char small[64];
};

static int character_at(const void *text, size_t unit, size_t index) {
    return unit == 1 ? ((const uint8_t *)text)[index] : ((const darwin_wchar_t *)text)[index];
}

static bool is_space(int character, size_t unit, struct locale *locale) {
    return (unit > 1 || isascii(character)) &&
           darwin____runetype_l(character, locale) & DARWIN__CTYPE_S;
}

// Takes a little more than the number at times, but never a whole list of them.
static size_t span_of_number(const void *text, size_t unit, size_t start, char point) {
    int points = 0, signs = 0;
    for (size_t end = start;; end++) {
        int character = character_at(text, unit, end);
        if (character == 0 || !isascii(character))
            return end;
        points += character == point;
        signs += character == '+' || character == '-';
        bool may_belong = isalnum(character) || character == point || strchr("+-()_", character);
        if (!may_belong || points > 1 || signs > 2)
            return end;
    }
}

static void copy_number(struct number_text *copy, const void *text, size_t unit,
                        struct locale *locale) {
    char point = locale_decimal_point(locale);
    size_t start = 0;
    while (is_space(character_at(text, unit, start), unit, locale))
        start++;
    size_t end = span_of_number(text, unit, start, point);
    copy->bytes = end < sizeof copy->small ? copy->small : malloc(end + 1);
    if (!copy->bytes) { // It then reads as no number, with ENOMEM.
        copy->bytes = copy->small;
        start = end = 0;
    }
    memset(copy->bytes, ' ', start);
    for (size_t i = start; i < end; i++)
        copy->bytes[i] = character_at(text, unit, i) == point ? '.' : character_at(text, unit, i);
    copy->bytes[end] = '\0';
    copy->end = copy->bytes;
}

static void finish_number(struct number_text *copy, const void *text, size_t unit, void *end) {
    if (end)
        *(const char **)end = (const char *)text + (copy->end - copy->bytes) * unit;
    if (copy->bytes != copy->small)
        free(copy->bytes);
}

// Rounding twice, through the host's wider type, would sometimes be wrong.
static darwin_long_double host_strtold(const char *text, char **end) {
    if (sizeof(darwin_long_double) == sizeof(double))
        return strtod(text, end);
    return strtold(text, end);
}

#define DEFINE_REAL_READERS(type, suffix, host) \
    static type read_##suffix(const void *text, size_t unit, void *end, struct locale *locale) { \
        struct number_text copy; \
        copy_number(&copy, text, unit, locale); \
        type value = host(copy.bytes, &copy.end); \
        finish_number(&copy, text, unit, end); \
        return value; \
    } \
    type darwin_str##suffix##_l(const char *text, char **end, struct locale *locale) { \
        return locale_decimal_point(locale) == '.' ? host(text, end) \
                                                   : read_##suffix(text, 1, end, locale); \
    } \
    type darwin_wcs##suffix##_l(const darwin_wchar_t *text, darwin_wchar_t **end, \
                                struct locale *locale) { \
        return read_##suffix(text, sizeof *text, end, locale); \
    } \
    type darwin_str##suffix(const char *text, char **end) { \
        return darwin_str##suffix##_l(text, end, locale_current()); \
    } \
    type darwin_wcs##suffix(const darwin_wchar_t *text, darwin_wchar_t **end) { \
        return darwin_wcs##suffix##_l(text, end, locale_current()); \
    }

DEFINE_REAL_READERS(float, tof, strtof)
DEFINE_REAL_READERS(double, tod, strtod)
DEFINE_REAL_READERS(darwin_long_double, told, host_strtold)

double darwin_atof_l(const char *text, struct locale *locale) {
    return darwin_strtod_l(text, nullptr, locale);
}

static uint64_t read_integer(const darwin_wchar_t *text, darwin_wchar_t **end, int base,
                             bool is_signed, struct locale *locale) {
    struct number_text copy;
    copy_number(&copy, text, sizeof *text, locale);
    uint64_t value = is_signed ? (uint64_t)strtol(copy.bytes, &copy.end, base)
                               : strtoul(copy.bytes, &copy.end, base);
    if (copy.end == copy.bytes)
        errno = DARWIN_EINVAL;
    finish_number(&copy, text, sizeof *text, end);
    return value;
}

int64_t darwin_wcstol_l(const darwin_wchar_t *text, darwin_wchar_t **end, int base,
                        struct locale *locale) {
    return read_integer(text, end, base, true, locale);
}

uint64_t darwin_wcstoul_l(const darwin_wchar_t *text, darwin_wchar_t **end, int base,
                          struct locale *locale) {
    return read_integer(text, end, base, false, locale);
}

double darwin_atof(const char *text) { return darwin_atof_l(text, locale_current()); }

int64_t darwin_wcstol(const darwin_wchar_t *text, darwin_wchar_t **end, int base) {
    return darwin_wcstol_l(text, end, base, locale_current());
}

uint64_t darwin_wcstoul(const darwin_wchar_t *text, darwin_wchar_t **end, int base) {
    return darwin_wcstoul_l(text, end, base, locale_current());
}
