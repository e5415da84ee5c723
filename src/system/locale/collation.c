// Sorting. The C locale goes by code; all others as a dictionary does: by letters first, then by
// accents, then by case.
#include "system/locale/unicode.h"
#include "system/locale/utf8.h"

#include <ctype.h>
#include <string.h>
#include <wchar.h>

enum level { LEVEL_LETTER, LEVEL_ACCENT, LEVEL_CASE, LEVEL_COUNT };

// Weights stay about as small as characters, since programs keep wcsxfrm's result as text.
enum { WEIGHT_END, WEIGHT_NEXT_LEVEL, WEIGHT_FIRST };

// Yields a string's weights, one level after another. Comparing and transforming both read it, so
// they always agree.
struct weigher {
    const void *text;
    bool is_wide;
    struct locale *locale;
    size_t position;
    enum level level;
};

static uint32_t next_character(struct weigher *weigher) {
    if (weigher->is_wide)
        return ((const darwin_wchar_t *)weigher->text)[weigher->position++];
    const char *bytes = (const char *)weigher->text + weigher->position;
    uint32_t character;
    size_t length =
        weigher->locale->is_utf8 ? utf8_decode(&character, bytes, SIZE_MAX) : CONVERSION_INVALID;
    weigher->position += length == CONVERSION_INVALID ? 1 : length;
    return length == CONVERSION_INVALID ? (uint8_t)*bytes : character;
}

// Punctuation comes before digits, and digits before letters.
static uint32_t letter_weight(uint32_t lower) {
    const char *spelling = lower < 0x80 ? nullptr : unicode_ascii_spelling(lower);
    if (spelling && unicode_classes(lower) & DARWIN__CTYPE_A &&
        strpbrk(spelling, "abcdefghijklmnopqrstuvwxyz"))
        lower = (uint8_t)spelling[!isalpha(*spelling)];
    if (lower < 0x80 && !isalnum(lower))
        return lower;
    return lower + 0x80;
}

static uint32_t next_weight(struct weigher *weigher) {
    uint32_t character = next_character(weigher);
    if (character == 0) {
        weigher->position = 0;
        return ++weigher->level == LEVEL_COUNT ? WEIGHT_END : WEIGHT_NEXT_LEVEL;
    }
    const struct code_page *page = weigher->locale->code_page;
    if (page && character <= UINT8_MAX && code_page_decode(page, character) > 0)
        character = code_page_decode(page, character);
    uint32_t lower = character < 0x80 ? (uint32_t)tolower(character) : unicode_to_lower(character);
    if (weigher->level == LEVEL_CASE)
        return WEIGHT_FIRST + (lower == character ? 0 : character);
    return WEIGHT_FIRST + (weigher->level == LEVEL_LETTER ? letter_weight(lower) : lower);
}

static bool goes_by_code(struct locale *locale) {
    return locale_of(locale)->regions[CATEGORY_COLLATE] == 0;
}

static int compare(const void *left, const void *right, bool is_wide, struct locale *locale) {
    struct weigher first = {left, is_wide, locale_of(locale)},
                   second = {right, is_wide, first.locale};
    for (;;) {
        uint32_t first_weight = next_weight(&first), second_weight = next_weight(&second);
        if (first_weight != second_weight || first_weight == WEIGHT_END)
            return (first_weight > second_weight) - (first_weight < second_weight);
    }
}

int darwin_strcoll_l(const char *left, const char *right, struct locale *locale) {
    return goes_by_code(locale) ? strcmp(left, right) : compare(left, right, false, locale);
}

int darwin_wcscoll_l(const wchar_t *left, const wchar_t *right, struct locale *locale) {
    return goes_by_code(locale) ? wcscmp(left, right) : compare(left, right, true, locale);
}

// UTF-8 keeps the order of the numbers that it encodes.
size_t darwin_strxfrm_l(char *out, const char *text, size_t room, struct locale *locale) {
    if (goes_by_code(locale))
        return strxfrm(out, text, room);
    struct weigher weigher = {text, false, locale_of(locale)};
    for (size_t size = 0;;) {
        char bytes[DARWIN_MB_LEN_MAX];
        size_t length = utf8_encode(bytes, next_weight(&weigher));
        if (size + length <= room)
            memcpy(out + size, bytes, length);
        if (*bytes == WEIGHT_END)
            return size;
        size += length;
    }
}

size_t darwin_wcsxfrm_l(wchar_t *out, const wchar_t *text, size_t room, struct locale *locale) {
    if (goes_by_code(locale))
        return wcsxfrm(out, text, room);
    struct weigher weigher = {text, true, locale_of(locale)};
    for (size_t count = 0;; count++) {
        uint32_t weight = next_weight(&weigher);
        if (count < room)
            out[count] = weight;
        if (weight == WEIGHT_END)
            return count;
    }
}

int darwin_strcoll(const char *left, const char *right) {
    return darwin_strcoll_l(left, right, locale_current());
}

int darwin_wcscoll(const wchar_t *left, const wchar_t *right) {
    return darwin_wcscoll_l(left, right, locale_current());
}

size_t darwin_strxfrm(char *out, const char *text, size_t room) {
    return darwin_strxfrm_l(out, text, room, locale_current());
}

size_t darwin_wcsxfrm(wchar_t *out, const wchar_t *text, size_t room) {
    return darwin_wcsxfrm_l(out, text, room, locale_current());
}
