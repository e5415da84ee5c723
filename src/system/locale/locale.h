// Locales, which are all built in: the host's libc stays in "C".
#pragma once

#include "arch/arch.h"
#include "system/locale/abi.h"

// In the order of the bits of newlocale's mask.
enum category {
    CATEGORY_COLLATE,
    CATEGORY_CTYPE,
    CATEGORY_MESSAGES,
    CATEGORY_MONETARY,
    CATEGORY_NUMERIC,
    CATEGORY_TIME,
    CATEGORY_COUNT,
};

enum { LOCALE_NAME_SIZE = 32 };

// What a locale_t points to. All zero is the C locale.
struct locale {
    bool is_utf8;
    const struct code_page *code_page; // of a single-byte locale other than C
    uint8_t regions[CATEGORY_COUNT];
    const struct region *recoded_regions[CATEGORY_COUNT]; // where the texts are not in UTF-8
    char names[CATEGORY_COUNT][LOCALE_NAME_SIZE];
    struct darwin_lconv conventions; // what localeconv last returned
};

#define GLOBAL_LOCALE_HANDLE ((struct locale *)-1)

extern struct locale c_locale, global_locale;
extern thread_local struct locale *thread_locale;

static inline struct locale *locale_current() {
    return thread_locale ? thread_locale : &global_locale;
}

// The locale that a program's locale_t stands for.
static inline struct locale *locale_of(struct locale *handle) {
    if (handle == GLOBAL_LOCALE_HANDLE)
        return &global_locale;
    return handle ? handle : &c_locale;
}

// Every function below takes a program's locale_t as well.

const char *darwin_nl_langinfo_l(int item, struct locale *locale);

// It is a single byte in every locale that we have.
char locale_decimal_point(struct locale *locale);

// The number of a region such as "en_US", or -1. The C locale's is 0.
int region_named(const char *name, size_t length);

// The region with its texts in that encoding; null without memory.
const struct region *region_in_code_page(int number, const struct code_page *page);

const struct darwin_lconv *darwin_localeconv_l(struct locale *locale);

// Copies digits, with the thousands separator between groups of three. Returns the length, which is
// at most GROUPED_SIZE(count).
#define GROUPED_SIZE(count) (2 * (count))
size_t group_digits(char *out, const char *digits, size_t count, const char *separator);

// The _CTYPE_ bits of a character.
uint32_t darwin____runetype_l(int character, struct locale *locale);
uint32_t darwin_wctype(const char *name); // those of a class, or 0
int darwin____tolower_l(int character, struct locale *locale);
int darwin____toupper_l(int character, struct locale *locale);

// Brings the variables that programs read directly into line with the global locale.
void publish_global_ctype();

// The start of the 128 bytes of a program's mbstate_t: the part of a character seen so far.
struct conversion_state {
    uint8_t count;
    char bytes[DARWIN_MB_LEN_MAX];
};

constexpr size_t CONVERSION_INVALID = SIZE_MAX;
constexpr size_t CONVERSION_INCOMPLETE = SIZE_MAX - 1;

size_t darwin_mbrtowc_l(darwin_wchar_t *out, const char *bytes, size_t size,
                        struct conversion_state *state, struct locale *locale);
size_t darwin_wcrtomb_l(char *out, darwin_wchar_t character, struct conversion_state *state,
                        struct locale *locale);
size_t darwin_mbstowcs_l(darwin_wchar_t *out, const char *text, size_t room, struct locale *locale);
size_t darwin_wcstombs_l(char *out, const darwin_wchar_t *text, size_t room, struct locale *locale);
int darwin____mb_cur_max_l(struct locale *locale);

double darwin_strtod_l(const char *text, char **end, struct locale *locale);
float darwin_strtof_l(const char *text, char **end, struct locale *locale);
darwin_long_double darwin_strtold_l(const char *text, char **end, struct locale *locale);
