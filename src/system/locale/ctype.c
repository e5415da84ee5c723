// Character classes, case and width. Darwin has one set of functions for bytes and wide characters.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/locale/unicode.h"
#include "system/locale/utf8.h"

#include <string.h>

// _RuneLocale of runetype.h. The inline functions of ctype.h index its tables.
struct rune_locale {
    [[gnu::nonstring]] char magic[8];
    char encoding[32];
    void *get_rune, *put_rune;
    int32_t invalid_rune;
    uint32_t classes[DARWIN__CACHED_RUNES];
    int32_t lower[DARWIN__CACHED_RUNES], upper[DARWIN__CACHED_RUNES];
    uint64_t extensions[9];
};

enum {
    CONTROL = DARWIN__CTYPE_C,
    SPACE = DARWIN__CTYPE_S,
    VISIBLE = DARWIN__CTYPE_G | DARWIN__CTYPE_R,
    PUNCTUATION = VISIBLE | DARWIN__CTYPE_P,
    UPPER = VISIBLE | DARWIN__CTYPE_A | DARWIN__CTYPE_U,
    LOWER = VISIBLE | DARWIN__CTYPE_A | DARWIN__CTYPE_L,
    HEX = DARWIN__CTYPE_X, // with the digit's value in the low bits
    DIGIT = VISIBLE | DARWIN__CTYPE_D | HEX,
};

// That many consecutive numbers from n.
#define RUN2(n) (n), (n) + 1
#define RUN6(n) RUN2(n), RUN2((n) + 2), RUN2((n) + 4)
#define RUN8(n) RUN6(n), RUN2((n) + 6)
#define RUN26(n) RUN8(n), RUN8((n) + 8), RUN8((n) + 16), RUN2((n) + 24)
#define RUN32(n) RUN26(n), RUN6((n) + 26)
#define RUN64(n) RUN32(n), RUN32((n) + 32)
#define CASE_MAP(first_letter) \
    {RUN64(0), '@',       RUN26(first_letter), RUN6('['),  RUN26(first_letter), \
     '{',      RUN2('|'), RUN2('~'),           RUN64(128), RUN64(192)}

const struct rune_locale darwin__DefaultRuneLocale = {
    .magic = "RuneMagA",
    .encoding = "NONE",
    .invalid_rune = 0xfffd,
    .classes =
        {
            [0 ... '\b'] = CONTROL,
            ['\t'] = CONTROL | SPACE | DARWIN__CTYPE_B,
            ['\n' ... '\r'] = CONTROL | SPACE,
            ['\r' + 1 ... ' ' - 1] = CONTROL,
            [' '] = SPACE | DARWIN__CTYPE_B | DARWIN__CTYPE_R,
            ['!' ... '/'] = PUNCTUATION,
            ['0'] = RUN8(DIGIT),
            RUN2(DIGIT + 8),
            [':' ... '@'] = PUNCTUATION,
            ['A'] = RUN6(UPPER | HEX | 10),
            ['G' ... 'Z'] = UPPER,
            ['[' ... '`'] = PUNCTUATION,
            ['a'] = RUN6(LOWER | HEX | 10),
            ['g' ... 'z'] = LOWER,
            ['{' ... '~'] = PUNCTUATION,
            [0x7f] = CONTROL,
        },
    .lower = CASE_MAP('a'),
    .upper = CASE_MAP('A'),
};

const struct rune_locale *darwin__CurrentRuneLocale = &darwin__DefaultRuneLocale;
int darwin___mb_cur_max = 1;

static bool is_ascii(int character) { return (character & ~0x7f) == 0; }

// The Unicode character for one outside ASCII, or -1 if the locale has none.
static int to_unicode(int character, const struct locale *locale) {
    if (locale->is_utf8)
        return character;
    return locale->code_page && (unsigned)character <= UINT8_MAX
               ? code_page_decode(locale->code_page, character)
               : -1;
}

uint32_t darwin____runetype_l(int character, struct locale *locale) {
    if (is_ascii(character))
        return darwin__DefaultRuneLocale.classes[character];
    int unicode = to_unicode(character, locale_of(locale));
    return unicode < 0 ? 0 : unicode_classes(unicode);
}

static int change_case(int character, const struct locale *locale, uint32_t (*change)(uint32_t)) {
    int unicode = to_unicode(character, locale);
    if (unicode < 0)
        return character;
    int changed = locale->is_utf8 ? (int)change(unicode)
                                  : code_page_encode(locale->code_page, change(unicode));
    return changed < 0 ? character : changed;
}

int darwin____tolower_l(int character, struct locale *locale) {
    return is_ascii(character) ? darwin__DefaultRuneLocale.lower[character]
                               : change_case(character, locale_of(locale), unicode_to_lower);
}

int darwin____toupper_l(int character, struct locale *locale) {
    return is_ascii(character) ? darwin__DefaultRuneLocale.upper[character]
                               : change_case(character, locale_of(locale), unicode_to_upper);
}

void publish_global_ctype() {
    static struct rune_locale named;
    darwin___mb_cur_max = darwin____mb_cur_max_l(&global_locale);
    darwin__CurrentRuneLocale = &darwin__DefaultRuneLocale;
    if (!global_locale.is_utf8 && !global_locale.code_page)
        return;
    named = darwin__DefaultRuneLocale;
    strcpy(named.encoding, global_locale.is_utf8 ? "UTF-8" : "NONE");
    for (int character = 0x80; character < DARWIN__CACHED_RUNES; character++) {
        named.classes[character] = darwin____runetype_l(character, &global_locale);
        named.lower[character] = darwin____tolower_l(character, &global_locale);
        named.upper[character] = darwin____toupper_l(character, &global_locale);
    }
    darwin__CurrentRuneLocale = &named;
}

int darwin___maskrune_l(int character, unsigned long mask, struct locale *locale) {
    return darwin____runetype_l(character, locale) & mask;
}

int darwin_iswctype_l(int character, uint32_t mask, struct locale *locale) {
    return darwin___maskrune_l(character, mask, locale) != 0;
}

int darwin_digittoint_l(int character, struct locale *locale) {
    return darwin___maskrune_l(character, 0xf, locale);
}

#define CLASSES(X) \
    X(alnum, DARWIN__CTYPE_A | DARWIN__CTYPE_D) \
    X(alpha, DARWIN__CTYPE_A) \
    X(blank, DARWIN__CTYPE_B) \
    X(cntrl, DARWIN__CTYPE_C) \
    X(digit, DARWIN__CTYPE_D) \
    X(graph, DARWIN__CTYPE_G) \
    X(lower, DARWIN__CTYPE_L) \
    X(print, DARWIN__CTYPE_R) \
    X(punct, DARWIN__CTYPE_P) \
    X(space, DARWIN__CTYPE_S) \
    X(upper, DARWIN__CTYPE_U) \
    X(xdigit, DARWIN__CTYPE_X) \
    X(ideogram, DARWIN__CTYPE_I) \
    X(special, DARWIN__CTYPE_T) \
    X(phonogram, DARWIN__CTYPE_Q) \
    X(rune, 0xfffffff0)

#define DEFINE_TESTS(name, mask) \
    int darwin_is##name##_l(int character, struct locale *locale) { \
        return darwin_iswctype_l(character, mask, locale); \
    } \
    int darwin_is##name(int character) { return darwin_is##name##_l(character, locale_current()); }

CLASSES(DEFINE_TESTS)

uint32_t darwin_wctype(const char *name) {
#define NAMED_CLASS(name, mask) {#name, mask},
    static const struct {
        char name[12];
        uint32_t mask;
    } classes[] = {CLASSES(NAMED_CLASS)};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (strcmp(name, classes[i].name) == 0)
            return classes[i].mask;
    return 0;
}

int darwin_nextwctype_l(int character, uint32_t mask, struct locale *locale) {
    int last = locale_of(locale)->is_utf8 ? UNICODE_LAST : UINT8_MAX;
    while (character < last)
        if (darwin_iswctype_l(++character, mask, locale))
            return character;
    return -1;
}

enum transformation { TRANSFORM_NONE, TRANSFORM_TO_LOWER, TRANSFORM_TO_UPPER };

int darwin_wctrans(const char *name) {
    if (strcmp(name, "tolower") == 0)
        return TRANSFORM_TO_LOWER;
    if (strcmp(name, "toupper") == 0)
        return TRANSFORM_TO_UPPER;
    errno = DARWIN_EINVAL;
    return TRANSFORM_NONE;
}

int darwin_towctrans_l(int character, int transformation, struct locale *locale) {
    if (transformation == TRANSFORM_TO_LOWER)
        return darwin____tolower_l(character, locale);
    if (transformation == TRANSFORM_TO_UPPER)
        return darwin____toupper_l(character, locale);
    errno = DARWIN_EINVAL;
    return character;
}

int darwin_wcwidth_l(darwin_wchar_t character, struct locale *locale) {
    uint32_t classes = darwin____runetype_l(character, locale);
    if (character == 0 || classes & DARWIN__CTYPE_SWM)
        return classes >> DARWIN__CTYPE_SWS;
    return classes & DARWIN__CTYPE_R ? 1 : -1;
}

int darwin_wcswidth_l(const darwin_wchar_t *text, size_t count, struct locale *locale) {
    int total = 0;
    for (size_t i = 0; i < count && text[i]; i++) {
        int width = darwin_wcwidth_l(text[i], locale);
        if (width < 0)
            return -1;
        total += width;
    }
    return total;
}

uint32_t darwin____runetype(int character) {
    return darwin____runetype_l(character, locale_current());
}

int darwin____tolower(int character) { return darwin____tolower_l(character, locale_current()); }

int darwin____toupper(int character) { return darwin____toupper_l(character, locale_current()); }

int darwin___maskrune(int character, unsigned long mask) {
    return darwin___maskrune_l(character, mask, locale_current());
}

int darwin_iswctype(int character, uint32_t mask) {
    return darwin_iswctype_l(character, mask, locale_current());
}

int darwin_digittoint(int character) { return darwin_digittoint_l(character, locale_current()); }

int darwin_nextwctype(int character, uint32_t mask) {
    return darwin_nextwctype_l(character, mask, locale_current());
}

int darwin_towctrans(int character, int transformation) {
    return darwin_towctrans_l(character, transformation, locale_current());
}

int darwin_wcwidth(darwin_wchar_t character) {
    return darwin_wcwidth_l(character, locale_current());
}

int darwin_wcswidth(const darwin_wchar_t *text, size_t count) {
    return darwin_wcswidth_l(text, count, locale_current());
}
