// Ordering and searching. Options are applied by folding both strings first.
#include "frameworks/core_foundation/string.h"
#include "system/core/errors.h"
#include "system/locale/unicode.h"

enum {
    CASE_INSENSITIVE = 1,
    BACKWARDS = 4,
    ANCHORED = 8,
    NONLITERAL = 16,
    LOCALIZED = 32,
    NUMERICALLY = 64,
    DIACRITIC_INSENSITIVE = 128,
    WIDTH_INSENSITIVE = 256,
    FORCED_ORDERING = 512,
};

static struct cf_string *fold(const struct cf_string *string, struct cf_range range,
                              size_t options) {
    struct cf_string *part CF_SCOPED = darwin_CFStringCreateWithSubstring(nullptr, string, range);
    struct cf_string *work CF_SCOPED = darwin_CFStringCreateMutableCopy(nullptr, 0, part);
    if (options & CASE_INSENSITIVE) {
        darwin_CFStringUppercase(work, nullptr);
        darwin_CFStringLowercase(work, nullptr);
    }
    if (options & (NONLITERAL | DIACRITIC_INSENSITIVE | WIDTH_INSENSITIVE))
        darwin_CFStringNormalize(work, options & WIDTH_INSENSITIVE ? CF_FORM_KD : CF_FORM_D);
    struct cf_string *folded = darwin_CFStringCreateMutable(nullptr, 0);
    for (long at = 0; at < work->length;) {
        uint32_t character = cf_next_character(work, &at, work->length);
        if (!(options & DIACRITIC_INSENSITIVE) || !is_combining_mark(character))
            cf_append_character(folded, character);
    }
    return folded;
}

static bool is_digit_at(const struct cf_string *string, long index) {
    return index < string->length && cf_unit_at(string, index) - (unsigned)'0' < 10;
}

// Moves past leading zeros, and returns how many digits follow.
static long significant_digits(const struct cf_string *string, long *index) {
    while (cf_unit_at(string, *index) == '0' && is_digit_at(string, *index + 1))
        ++*index;
    long count = 0;
    while (is_digit_at(string, *index + count))
        count++;
    return count;
}

// A dictionary puts punctuation before digits, and digits before letters.
static uint32_t dictionary_weight(uint16_t unit) {
    bool is_punctuation = unit < 0x80 && unit - (unsigned)'0' >= 10 && (unit | 0x20U) - 'a' >= 26;
    return is_punctuation ? unit : unit + 0x80;
}

static long compare_folded(const struct cf_string *one, const struct cf_string *other,
                           size_t options) {
    long i = 0, j = 0;
    for (; i < one->length && j < other->length; i++, j++) {
        bool starts_numbers =
            is_digit_at(one, i) && is_digit_at(other, j) && !(i && is_digit_at(one, i - 1));
        if (options & NUMERICALLY && starts_numbers) {
            long longer = significant_digits(one, &i) - significant_digits(other, &j);
            if (longer)
                return COMPARE(longer, 0);
        }
        uint16_t first = cf_unit_at(one, i), second = cf_unit_at(other, j);
        if (first != second)
            return options & LOCALIZED
                       ? COMPARE(dictionary_weight(first), dictionary_weight(second))
                       : COMPARE(first, second);
    }
    return COMPARE(one->length - i, other->length - j);
}

static long compare(const struct cf_string *one, struct cf_range range,
                    const struct cf_string *other, size_t options) {
    struct cf_string *first CF_SCOPED = fold(one, range, options);
    struct cf_string *second CF_SCOPED = fold(other, cf_whole(other), options);
    return compare_folded(first, second, options);
}

// By letters, then by accents, then with small letters before capitals.
static long collate(const struct cf_string *one, struct cf_range range,
                    const struct cf_string *other, size_t options) {
    options |= LOCALIZED | NONLITERAL;
    long order = compare(one, range, other, options | CASE_INSENSITIVE | DIACRITIC_INSENSITIVE);
    if (!order)
        order = compare(one, range, other, options | CASE_INSENSITIVE);
    return order ? order : -compare(one, range, other, options);
}

long darwin_CFStringCompareWithOptionsAndLocale(const struct cf_string *one,
                                                const struct cf_string *other,
                                                struct cf_range range, size_t options,
                                                const void *locale) {
    long order = (locale || options & LOCALIZED ? collate : compare)(one, range, other, options);
    return order || !(options & FORCED_ORDERING) ? order : compare(one, range, other, 0);
}

long darwin_CFStringCompareWithOptions(const struct cf_string *one, const struct cf_string *other,
                                       struct cf_range range, size_t options) {
    return darwin_CFStringCompareWithOptionsAndLocale(one, other, range, options, nullptr);
}

long darwin_CFStringCompare(const struct cf_string *one, const struct cf_string *other,
                            size_t options) {
    return darwin_CFStringCompareWithOptions(one, other, cf_whole(one), options);
}

static bool occurs_at(const struct cf_string *string, long start, const struct cf_string *part,
                      bool ignore_case) {
    for (long i = 0; i < part->length; i++) {
        uint16_t one = cf_unit_at(string, start + i), other = cf_unit_at(part, i);
        if (one != other && !(ignore_case && unicode_to_lower(one) == unicode_to_lower(other)))
            return false;
    }
    return true;
}

int darwin_CFStringFindWithOptions(const struct cf_string *string, const struct cf_string *part,
                                   struct cf_range range, size_t options, struct cf_range *found) {
    cf_check_range("CFStringFindWithOptions", range, string->length);
    if (options & (NONLITERAL | DIACRITIC_INSENSITIVE | WIDTH_INSENSITIVE))
        stop_program("CFStringFindWithOptions: options %#zx are not implemented", options);
    long last = part->length ? range.length - part->length : -1;
    for (long step = 0; step <= last && !(step && options & ANCHORED); step++) {
        long start = range.location + (options & BACKWARDS ? last - step : step);
        if (occurs_at(string, start, part, options & CASE_INSENSITIVE)) {
            if (found)
                *found = (struct cf_range){start, part->length};
            return true;
        }
    }
    return false;
}

struct cf_range darwin_CFStringFind(const struct cf_string *string, const struct cf_string *part,
                                    size_t options) {
    struct cf_range found = {CF_NOT_FOUND, 0};
    darwin_CFStringFindWithOptions(string, part, cf_whole(string), options, &found);
    return found;
}
