// How each region writes numbers, money and dates: nl_langinfo and localeconv.
#include "system/core/translate.h"
#include "system/locale/locale.h"
#include "system/locale/unicode.h"
#include "system/locale/utf8.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// Where things are among a region's texts. Those from D_T_FMT to ABMON_12 are in nl_langinfo's
// order.
enum {
    TEXT_CURRENCY_CODE,
    TEXT_CURRENCY, // as CRNCYSTR: the symbol, after a sign that says on which side it goes
    TEXT_CALENDAR,
    TEXT_DAY_ORDER = TEXT_CALENDAR + DARWIN_ABMON_1 + 12 - DARWIN_D_T_FMT,
};

static const struct region {
    char name[6], decimal_point[2], separator[4];
    char fraction_digits, currency_precedes, currency_is_spaced;
    char texts[640]; // each ends in a zero byte
} regions[] = {
    {"C", ".", "", CHAR_MAX, CHAR_MAX, CHAR_MAX,
     "\0\0%a %b %e %H:%M:%S %Y\0%m/%d/%y\0%H:%M:%S\0%I:%M:%S %p\0AM\0PM\0"
     "Sunday\0Monday\0Tuesday\0Wednesday\0Thursday\0Friday\0Saturday\0"
     "Sun\0Mon\0Tue\0Wed\0Thu\0Fri\0Sat\0"
     "January\0February\0March\0April\0May\0June\0July\0August\0September\0October\0November\0"
     "December\0Jan\0Feb\0Mar\0Apr\0May\0Jun\0Jul\0Aug\0Sep\0Oct\0Nov\0Dec\0md"},
#include "tables/regions.inc"
};

int region_named(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(regions); i++)
        if (strlen(regions[i].name) == length && memcmp(regions[i].name, name, length) == 0)
            return i;
    return -1;
}

// From UTF-8. The result is never longer: a character that the page lacks is spelled in as many
// ASCII bytes, or becomes a question mark.
static void recode(char *out, const char *text, size_t size, const struct code_page *page) {
    memset(out, 0, size);
    for (size_t used; size > 0; text += used, size -= used) {
        uint32_t character;
        used = utf8_decode(&character, text, size);
        int byte = code_page_encode(page, character);
        const char *spelling = byte < 0 ? unicode_ascii_spelling(character) : nullptr;
        if (spelling && strlen(spelling) <= used)
            out = mempcpy(out, spelling, strlen(spelling));
        else
            *out++ = (char)(byte < 0 ? '?' : byte);
    }
}

// Programs keep the texts that they are given, so each copy is made once and never freed.
const struct region *region_in_code_page(int number, const struct code_page *page) {
    static struct recoded {
        struct region region;
        int number;
        const struct code_page *page;
        struct recoded *next;
    } *_Atomic copies;
    struct recoded *copy = copies;
    for (; copy; copy = copy->next)
        if (copy->number == number && copy->page == page)
            return &copy->region;
    if (!(copy = malloc(sizeof *copy)))
        return nullptr;
    const struct region *original = &regions[number];
    *copy = (struct recoded){*original, number, page};
    recode(copy->region.separator, original->separator, sizeof original->separator, page);
    recode(copy->region.texts, original->texts, sizeof original->texts, page);
    while (!atomic_compare_exchange_weak(&copies, &copy->next, copy))
        continue;
    return &copy->region;
}

static const struct region *region_of(struct locale *handle, enum category category) {
    const struct locale *locale = locale_of(handle);
    const struct region *recoded = locale->recoded_regions[category];
    return recoded ? recoded : &regions[locale->regions[category]];
}

static const char *text_of(const struct region *region, int index) {
    const char *text = region->texts;
    while (index-- > 0)
        text += strlen(text) + 1;
    return text;
}

static const char *codeset_of(const struct locale *locale) {
    if (locale->is_utf8)
        return "UTF-8";
    return locale->code_page ? strchr(locale->names[CATEGORY_CTYPE], '.') + 1 : "US-ASCII";
}

const char *darwin_nl_langinfo_l(int item, struct locale *locale) {
    if (item >= DARWIN_D_T_FMT && item < DARWIN_ABMON_1 + 12)
        return text_of(region_of(locale, CATEGORY_TIME), TEXT_CALENDAR + item - DARWIN_D_T_FMT);
    switch (item) {
    case DARWIN_CODESET:
        return codeset_of(locale_of(locale));
    case DARWIN_RADIXCHAR:
        return region_of(locale, CATEGORY_NUMERIC)->decimal_point;
    case DARWIN_THOUSEP:
        return region_of(locale, CATEGORY_NUMERIC)->separator;
    case DARWIN_YESEXPR:
        return "^[yY]";
    case DARWIN_NOEXPR:
        return "^[nN]";
    case DARWIN_YESSTR:
        return "yes";
    case DARWIN_NOSTR:
        return "no";
    case DARWIN_CRNCYSTR:
        return text_of(region_of(locale, CATEGORY_MONETARY), TEXT_CURRENCY);
    case DARWIN_D_MD_ORDER:
        return text_of(region_of(locale, CATEGORY_TIME), TEXT_DAY_ORDER);
    default:
        return "";
    }
}

char locale_decimal_point(struct locale *locale) {
    return *region_of(locale, CATEGORY_NUMERIC)->decimal_point;
}

static const char *grouping_of(const struct region *region) {
    return *region->separator ? "\3\3" : "";
}

const struct darwin_lconv *darwin_localeconv_l(struct locale *locale) {
    const struct region *numbers = region_of(locale, CATEGORY_NUMERIC);
    const struct region *money = region_of(locale, CATEGORY_MONETARY);
    bool has_money = money != &regions[0];
    char precedes = money->currency_precedes, is_spaced = money->currency_is_spaced;
    char sign_position = has_money ? 1 : CHAR_MAX; // before both the amount and the symbol
    struct darwin_lconv *conventions = &locale_of(locale)->conventions;
    *conventions = (struct darwin_lconv){
        .decimal_point = numbers->decimal_point,
        .thousands_sep = numbers->separator,
        .grouping = grouping_of(numbers),
        .int_curr_symbol = text_of(money, TEXT_CURRENCY_CODE),
        .currency_symbol = has_money ? text_of(money, TEXT_CURRENCY) + 1 : "",
        .mon_decimal_point = has_money ? money->decimal_point : "",
        .mon_thousands_sep = money->separator,
        .mon_grouping = grouping_of(money),
        .positive_sign = "",
        .negative_sign = has_money ? "-" : "",
        .frac_digits = money->fraction_digits,
        .int_frac_digits = money->fraction_digits,
        .p_cs_precedes = precedes,
        .n_cs_precedes = precedes,
        .int_p_cs_precedes = precedes,
        .int_n_cs_precedes = precedes,
        .p_sep_by_space = is_spaced,
        .n_sep_by_space = is_spaced,
        .int_p_sep_by_space = is_spaced,
        .int_n_sep_by_space = is_spaced,
        .p_sign_posn = sign_position,
        .n_sign_posn = sign_position,
        .int_p_sign_posn = sign_position,
        .int_n_sign_posn = sign_position,
    };
    return conventions;
}

size_t group_digits(char *out, const char *digits, size_t count, const char *separator) {
    char *end = out;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            end = stpcpy(end, separator);
        *end++ = digits[i];
    }
    return end - out;
}

const char *darwin_nl_langinfo(int item) { return darwin_nl_langinfo_l(item, locale_current()); }

const struct darwin_lconv *darwin_localeconv() { return darwin_localeconv_l(locale_current()); }
