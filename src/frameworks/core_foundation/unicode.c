// Normalization and full case mapping, as the Unicode Standard defines them.
#include "system/locale/unicode.h"

#include "frameworks/core_foundation/locale.h"
#include "frameworks/core_foundation/string.h"
#include "system/core/translate.h"

#include <stdlib.h>
#include <string.h>

// Each table's rows start with a character, by which they are sorted.
static const struct decomposition {
    uint32_t character;
    uint16_t start;
    uint8_t length;
    bool is_compatibility;
} decompositions[] = {
#include "frameworks/core_foundation/tables/decompositions.inc"
};

static const uint32_t decomposed[] = {
#include "frameworks/core_foundation/tables/decomposed.inc"
};

static const struct composition {
    uint32_t first, second, composed;
} compositions[] = {
#include "frameworks/core_foundation/tables/compositions.inc"
};

static const struct mark {
    uint32_t character, combining_class;
} marks[] = {
#include "frameworks/core_foundation/tables/marks.inc"
};

static const struct long_capital {
    uint32_t character;
    uint16_t capitals[3];
} long_capitals[] = {
#include "frameworks/core_foundation/tables/long_capitals.inc"
};

// Hangul syllables are composed by arithmetic.
enum {
    FIRST_SYLLABLE = 0xac00,
    FIRST_LEAD = 0x1100,
    FIRST_VOWEL = 0x1161,
    NO_TAIL = 0x11a7,
    LEADS = 19,
    VOWELS = 21,
    TAILS = 28,
    SYLLABLES = LEADS * VOWELS * TAILS,
};

enum {
    CAPITAL_SIGMA = 0x3a3,
    FINAL_SIGMA = 0x3c2,
    DOTTED_I = 0x130,
    DOTLESS_I = 0x131,
    DOT = 0x307
};

struct characters {
    uint32_t *at;
    size_t count, capacity;
};

static int compare_characters(const void *one, const void *other) {
    return COMPARE(*(const uint32_t *)one, *(const uint32_t *)other);
}

static int compare_pairs(const void *one, const void *other) {
    int order = compare_characters(one, other);
    return order ? order : compare_characters((uint32_t *)one + 1, (uint32_t *)other + 1);
}

#define FIND(table, key, compare) bsearch(key, table, COUNT_OF(table), sizeof *(table), compare)

static unsigned combining_class(uint32_t character) {
    const struct mark *mark =
        character < 0x300 ? nullptr : FIND(marks, &character, compare_characters);
    return mark ? mark->combining_class : 0;
}

bool is_combining_mark(uint32_t character) { return combining_class(character); }

// Keeps each run of marks in canonical order.
static void append_in_order(struct characters *text, uint32_t character) {
    if (text->count == text->capacity)
        text->at = cf_resize(text->at, text->capacity = 2 * text->count + 16, sizeof *text->at);
    size_t place = text->count++;
    unsigned class = combining_class(character);
    for (; class && place && combining_class(text->at[place - 1]) > class; place--)
        text->at[place] = text->at[place - 1];
    text->at[place] = character;
}

static void decompose(struct characters *text, uint32_t character, bool compatibly) {
    const struct decomposition *row = FIND(decompositions, &character, compare_characters);
    uint32_t syllable = character - FIRST_SYLLABLE;
    if (syllable < SYLLABLES) {
        append_in_order(text, FIRST_LEAD + syllable / TAILS / VOWELS);
        append_in_order(text, FIRST_VOWEL + syllable / TAILS % VOWELS);
        if (syllable % TAILS)
            append_in_order(text, NO_TAIL + syllable % TAILS);
    } else if (row && (compatibly || !row->is_compatibility)) {
        for (size_t i = 0; i < row->length; i++)
            decompose(text, decomposed[row->start + i], compatibly);
    } else {
        append_in_order(text, character);
    }
}

// 0 if the two do not compose.
static uint32_t composite_of(uint32_t first, uint32_t second) {
    uint32_t lead = first - FIRST_LEAD, vowel = second - FIRST_VOWEL;
    uint32_t syllable = first - FIRST_SYLLABLE, tail = second - NO_TAIL;
    if (lead < LEADS && vowel < VOWELS)
        return FIRST_SYLLABLE + (lead * VOWELS + vowel) * TAILS;
    if (syllable < SYLLABLES && syllable % TAILS == 0 && tail && tail < TAILS)
        return first + tail;
    uint32_t pair[] = {first, second};
    const struct composition *row = FIND(compositions, pair, compare_pairs);
    return row ? row->composed : 0;
}

static void compose(struct characters *text) {
    size_t kept = 0;
    uint32_t *starter = nullptr;
    for (size_t i = 0; i < text->count; i++) {
        uint32_t character = text->at[i];
        unsigned class = combining_class(character);
        bool reaches = starter && (starter == &text->at[kept - 1] ||
                                   combining_class(text->at[kept - 1]) < class);
        uint32_t composite = reaches ? composite_of(*starter, character) : 0;
        if (composite) {
            *starter = composite;
            continue;
        }
        if (!class)
            starter = &text->at[kept];
        text->at[kept++] = character;
    }
    text->count = kept;
}

void darwin_CFStringNormalize(struct cf_string *string, long form) {
    cf_check_mutable("CFStringNormalize", string);
    struct characters text = {};
    for (long at = 0; at < string->length;)
        decompose(&text, cf_next_character(string, &at, string->length),
                  form == CF_FORM_KD || form == CF_FORM_KC);
    if (form == CF_FORM_C || form == CF_FORM_KC)
        compose(&text);
    string->length = 0;
    for (size_t i = 0; i < text.count; i++)
        cf_append_character(string, text.at[i]);
    free(text.at);
}

static bool is_turkic(const void *locale) {
    return locale && (cf_locale_speaks(locale, "tr") || cf_locale_speaks(locale, "az"));
}

void darwin_CFStringUppercase(struct cf_string *string, const void *locale) {
    struct cf_string *upper CF_SCOPED = darwin_CFStringCreateMutable(nullptr, 0);
    for (long at = 0; at < string->length;) {
        uint32_t character = cf_next_character(string, &at, string->length);
        const struct long_capital *row = FIND(long_capitals, &character, compare_characters);
        for (size_t i = 0; row && i < COUNT_OF(row->capitals) && row->capitals[i]; i++)
            cf_append_character(upper, row->capitals[i]);
        if (!row)
            cf_append_character(upper, character == 'i' && is_turkic(locale)
                                           ? DOTTED_I
                                           : unicode_to_upper(character));
    }
    darwin_CFStringReplaceAll(string, upper);
}

// Whether the nearest character in one direction, marks aside, has case.
static bool is_cased_beyond(const struct cf_string *string, long index, int step) {
    for (index += step; index >= 0 && index < string->length; index += step) {
        uint16_t unit = cf_unit_at(string, index);
        if (!is_combining_mark(unit))
            return unicode_to_lower(unit) != unicode_to_upper(unit);
    }
    return false;
}

static uint32_t lower_in_context(const struct cf_string *string, long index, uint32_t character,
                                 const void *locale) {
    if (character == CAPITAL_SIGMA && is_cased_beyond(string, index, -1) &&
        !is_cased_beyond(string, index, 1))
        return FINAL_SIGMA;
    return character == 'I' && is_turkic(locale) ? DOTLESS_I : unicode_to_lower(character);
}

void darwin_CFStringLowercase(struct cf_string *string, const void *locale) {
    struct cf_string *lower CF_SCOPED = darwin_CFStringCreateMutable(nullptr, 0);
    for (long at = 0; at < string->length;) {
        uint32_t character = cf_next_character(string, &at, string->length);
        cf_append_character(lower, lower_in_context(string, at - 1, character, locale));
        if (character == DOTTED_I && !is_turkic(locale))
            cf_append_character(lower, DOT);
    }
    darwin_CFStringReplaceAll(string, lower);
}
