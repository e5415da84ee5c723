#include "system/locale/unicode.h"

#include "system/core/translate.h"
#include "system/locale/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum kind {
    NONE,
    CONTROL,
    BLANK,
    BREAK,
    SYMBOL,
    MARK,
    LETTER,
    JOINING,
    UPPER,
    LOWER,
    CASED, // upper or lower, as the case tables say
    WIDE_BLANK,
    WIDE_SYMBOL,
    WIDE_LETTER,
    WIDE_UPPER,
    WIDE_LOWER,
    IDEOGRAM,
};

enum {
    VISIBLE = DARWIN__CTYPE_G | DARWIN__CTYPE_R,
    ALPHABETIC = VISIBLE | DARWIN__CTYPE_A,
    SPACING = DARWIN__CTYPE_S | DARWIN__CTYPE_B | DARWIN__CTYPE_R,
};

static const uint32_t classes_of_kind[] = {
    [CONTROL] = DARWIN__CTYPE_C,
    [BLANK] = SPACING | DARWIN__CTYPE_SW1,
    [BREAK] = DARWIN__CTYPE_S,
    [SYMBOL] = VISIBLE | DARWIN__CTYPE_P | DARWIN__CTYPE_SW1,
    [MARK] = VISIBLE | DARWIN__CTYPE_SW0,
    [LETTER] = ALPHABETIC | DARWIN__CTYPE_SW1,
    [JOINING] = ALPHABETIC | DARWIN__CTYPE_SW0,
    [UPPER] = ALPHABETIC | DARWIN__CTYPE_U | DARWIN__CTYPE_SW1,
    [LOWER] = ALPHABETIC | DARWIN__CTYPE_L | DARWIN__CTYPE_SW1,
    [WIDE_BLANK] = SPACING | DARWIN__CTYPE_SW2,
    [WIDE_SYMBOL] = VISIBLE | DARWIN__CTYPE_P | DARWIN__CTYPE_SW2,
    [WIDE_LETTER] = ALPHABETIC | DARWIN__CTYPE_SW2,
    [WIDE_UPPER] = ALPHABETIC | DARWIN__CTYPE_U | DARWIN__CTYPE_SW2,
    [WIDE_LOWER] = ALPHABETIC | DARWIN__CTYPE_L | DARWIN__CTYPE_SW2,
    [IDEOGRAM] = ALPHABETIC | DARWIN__CTYPE_I | DARWIN__CTYPE_SW2,
};

// Each range reaches to the start of the next.
static const struct range {
    uint32_t first : 24, kind : 8;
} ranges[] = {
#define R(first, kind) {first, kind}
#include "tables/kinds.inc"
    {UNICODE_LAST + 1, NONE},
};

// Every step-th character from first to last is `distance` from its partner.
struct case_run {
    uint32_t first, last, step;
    int32_t distance;
};

static const struct case_run to_lower[] = {
#include "tables/to_lower.inc"
};

static const struct case_run to_upper[] = {
#include "tables/to_upper.inc"
};

static const struct spelling {
    uint16_t character;
    char text[6];
} spellings[] = {
#include "tables/spellings.inc"
};

static const struct code_page code_pages[] = {
#include "tables/code_pages.inc"
};

static int compare_with_span(const void *key, uint32_t first, uint32_t last) {
    uint32_t character = *(const uint32_t *)key;
    return (character > last) - (character < first);
}

static int compare_with_range(const void *key, const void *entry) {
    const struct range *range = entry;
    return compare_with_span(key, range[0].first, range[1].first - 1);
}

static int compare_with_run(const void *key, const void *entry) {
    const struct case_run *run = entry;
    return compare_with_span(key, run->first, run->last);
}

static int compare_with_spelling(const void *key, const void *entry) {
    const struct spelling *spelling = entry;
    return compare_with_span(key, spelling->character, spelling->character);
}

static uint32_t change_case(const struct case_run *runs, size_t count, uint32_t character) {
    const struct case_run *run = bsearch(&character, runs, count, sizeof *runs, compare_with_run);
    return run && (character - run->first) % run->step == 0 ? character + run->distance : character;
}

uint32_t unicode_to_lower(uint32_t character) { return change_case(TABLE(to_lower), character); }
uint32_t unicode_to_upper(uint32_t character) { return change_case(TABLE(to_upper), character); }

uint32_t unicode_classes(uint32_t character) {
    enum { NEXT_LINE = 0x85 };
    const struct range *range =
        bsearch(&character, ranges, COUNT_OF(ranges) - 1, sizeof *ranges, compare_with_range);
    enum kind kind = range ? range->kind : NONE;
    if (kind == CASED)
        kind = unicode_to_lower(character) == character ? LOWER : UPPER;
    return classes_of_kind[kind] | (character == NEXT_LINE ? DARWIN__CTYPE_S : 0);
}

const char *unicode_ascii_spelling(uint32_t character) {
    const struct spelling *found =
        bsearch(&character, TABLE(spellings), sizeof *spellings, compare_with_spelling);
    return found ? found->text : nullptr;
}

static bool is_first_name(const char *names, const char *name, const char *end) {
    for (;; names++, name++) {
        while (ispunct(*names))
            names++;
        while (name < end && ispunct((uint8_t)*name))
            name++;
        if (*names == ' ' || *names == '\0')
            return name == end;
        if (name == end || toupper((uint8_t)*name) != *names)
            return false;
    }
}

bool is_encoding_name(const char *names, const char *name, size_t length) {
    while (!is_first_name(names, name, name + length)) {
        names = strchr(names, ' ');
        if (!names)
            return false;
        names++;
    }
    return true;
}

const struct code_page *code_page_at(size_t index) {
    return index < COUNT_OF(code_pages) ? &code_pages[index] : nullptr;
}

const struct code_page *code_page_named(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(code_pages); i++)
        if (is_encoding_name(code_pages[i].names, name, length))
            return &code_pages[i];
    return nullptr;
}

int code_page_decode(const struct code_page *page, uint8_t byte) {
    if (byte < 0x80)
        return byte;
    return page->high[byte - 0x80] ? page->high[byte - 0x80] : -1;
}

int code_page_encode(const struct code_page *page, uint32_t character) {
    if (character < 0x80)
        return character;
    for (size_t i = 0; i < COUNT_OF(page->high); i++)
        if (page->high[i] == character)
            return 0x80 + i;
    return -1;
}
