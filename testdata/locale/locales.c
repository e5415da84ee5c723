#include <check.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <monetary.h>
#include <nl_types.h>
#include <stdint.h>
#include <time.h>
#include <wchar.h>
#include <xlocale.h>

static locale_t american, german;
static char text[128];

static void names() {
    CHECK_STRING(setlocale(LC_ALL, nullptr), "C");
    CHECK_STRING(nl_langinfo(CODESET), "US-ASCII");
    CHECK(!setlocale(LC_ALL, "xx_YY.UTF-8") && !setlocale(LC_ALL, "UTF-8") && !setlocale(9, "C"));
    unsetenv("LC_ALL");
    setenv("LC_CTYPE", "UTF-8", 1);
    CHECK_STRING(setlocale(LC_CTYPE, ""), "UTF-8");
    CHECK(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    char *saved = strdup(setlocale(LC_ALL, nullptr));
    CHECK_STRING(saved, "C/UTF-8/C/de_DE.UTF-8/C/C");
    CHECK_STRING(setlocale(LC_ALL, "POSIX"), "POSIX");
    CHECK_EQUAL(MB_CUR_MAX, 1);
    CHECK_STRING(setlocale(LC_ALL, saved), saved);
    CHECK(MB_CUR_MAX == 4 && atof("1,5") == 1.5);
    CHECK_STRING(setlocale(LC_ALL, "en_US.ISO8859-15"), "en_US.ISO8859-15");
    CHECK_STRING(nl_langinfo(CODESET), "ISO8859-15");
    locale_t latin1 = newlocale(LC_ALL_MASK, "fr_FR.ISO8859-1", nullptr);
    CHECK_STRING(nl_langinfo_l(MON_2, latin1), "f\351vrier");
    CHECK_STRING(nl_langinfo_l(D_MD_ORDER, latin1), "dm");
    CHECK_STRING(localeconv_l(latin1)->currency_symbol, "EUR");
    CHECK_STRING(nl_langinfo_l(CRNCYSTR, newlocale(LC_ALL_MASK, "de_DE.ISO8859-15", nullptr)),
                 "+\244");
    setlocale(LC_ALL, "C");
}

static void handles() {
    CHECK(!newlocale(LC_ALL_MASK, "nowhere", nullptr) && errno == ENOENT);
    locale_t mixed = newlocale(LC_NUMERIC_MASK, "C", german);
    CHECK_STRING(querylocale(LC_NUMERIC_MASK, mixed), "C");
    CHECK_STRING(querylocale(LC_TIME_MASK, duplocale(mixed)), "de_DE.UTF-8");
    CHECK(uselocale(german) == LC_GLOBAL_LOCALE && uselocale(nullptr) == german);
    CHECK_STRING(localeconv()->decimal_point, ",");
    CHECK_STRING(nl_langinfo_l(RADIXCHAR, LC_GLOBAL_LOCALE), ".");
    CHECK(uselocale(LC_GLOBAL_LOCALE) == german && freelocale(mixed) == 0);
}

static void conventions() {
    struct lconv *rules = localeconv();
    CHECK(!*rules->thousands_sep && !*rules->currency_symbol && rules->frac_digits == CHAR_MAX);
    rules = localeconv_l(american);
    CHECK_STRING(rules->int_curr_symbol, "USD ");
    CHECK(*rules->grouping == 3 && rules->p_cs_precedes == 1 && rules->frac_digits == 2);
    CHECK_STRING(nl_langinfo(ABMON_12), "Dec");
    CHECK_STRING(nl_langinfo(D_FMT), "%m/%d/%y");
    CHECK_STRING(nl_langinfo_l(DAY_1, german), "Sonntag");
    CHECK_STRING(nl_langinfo_l(CRNCYSTR, american), "-$");
    CHECK(strfmon_l(text, sizeof text, american, "%n|%=*#6n|%(n|%!^.0n|%-8n|%%", 1234.5, -123.45,
                    -1., 1234., 2.) > 0);
    CHECK_STRING(text, "$1,234.50|-$****123.45|($1.00)|1234|$2.00   |%");
    CHECK(strfmon_l(text, sizeof text, german, "%n %i", 1234.5, 1.) > 0);
    CHECK_STRING(text, "1.234,50 € 1,00 EUR");
    CHECK_FAILS(strfmon(text, 4, "%n", 1.), E2BIG);
    CHECK_FAILS(strfmon(text, sizeof text, "%q", 1.), EINVAL);
}

static void dates() {
    struct tm date = {.tm_year = 124, .tm_mon = 2, .tm_mday = 5, .tm_wday = 2}, parsed = {};
    wchar_t wide[32];
    CHECK(strftime_l(text, sizeof text, "%A %B %x", &date, german) > 0);
    CHECK_STRING(text, "Dienstag März 05.03.2024");
    CHECK(strptime_l("Oktober 24.12.2020", "%B %x", &parsed, german) && parsed.tm_mday == 24);
    CHECK(wcsftime_l(wide, 32, L"→%B", &date, german) == 5 && wcscmp(wide, L"→März") == 0);
    CHECK_EQUAL(wcsftime(wide, 5, L"%B", &date), 0);
}

static void numbers() {
    char *end;
    wchar_t *wide_end;
    CHECK(strtod_l(" 1,5e1,2", &end, german) == 15 && strcmp(end, ",2") == 0);
    CHECK(strtof_l("1.5", &end, german) == 1 && *end == '.');
    CHECK(strtold_l("0.1", nullptr, nullptr) == 0.1L && strtoll_l("-7", nullptr, 10, german) == -7);
    CHECK(wcstod(L" -2.5€", &wide_end) == -2.5 && *wide_end == L'€');
    CHECK(wcstoull(L"0xffffffffffffffff", nullptr, 0) == UINT64_MAX);
    CHECK(wcstol(L" x", &wide_end, 10) == 0 && errno == EINVAL && *wide_end == ' ');
}

static void collation() {
    const char *sorted[] = {"", "_", "1", "a", "A", "ä", "ab", "Äc", "b", "Z", "ω"};
    char other[sizeof text];
    for (size_t i = 1; i < sizeof sorted / sizeof *sorted; i++) {
        CHECK(strcoll_l(sorted[i - 1], sorted[i], american) < 0);
        CHECK(strxfrm_l(text, sorted[i - 1], sizeof text, american) == strlen(text));
        CHECK(strxfrm_l(other, sorted[i], sizeof other, american) ==
              strxfrm_l(nullptr, sorted[i], 0, american));
        CHECK(strcmp(text, other) < 0);
    }
    CHECK(strcoll("Z", "a") < 0 && wcscoll_l(L"Z", L"é", american) > 0);
}

static void catalogs() {
    const uint32_t words[] = {0xff88ff89,       1, 39, 12, 36, /* set */ 2, 2, 0,
                              /* messages */ 5, 3, 0,  6,  3,  999};
    FILE *stream = fopen("hello.de.cat", "w");
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        putw(__builtin_bswap32(words[i]), stream);
    CHECK(fwrite("ja", 3, 1, stream) == 1 && fclose(stream) == 0);
    setenv("NLSPATH", "missing/%N:%N.%l.cat", 1);
    setenv("LANG", "de_DE.UTF-8", 1);
    nl_catd catalog = catopen("hello", 0);
    CHECK_STRING(catgets(catalog, 2, 5, "yes"), "ja");
    CHECK_STRING(catgets(catalog, 2, 6, "past the end"), "past the end");
    CHECK(*catgets(catalog, 1, 5, "none") == 'n' && errno == ENOMSG && catclose(catalog) == 0);
    CHECK_FAILS(catopen("hello", NL_CAT_LOCALE), ENOENT);
}

int main() {
    american = newlocale(LC_ALL_MASK, "en_US.UTF-8", nullptr);
    german = newlocale(LC_ALL_MASK, "de_DE.UTF-8", nullptr);
    names();
    handles();
    conventions();
    numbers();
    collation();
    catalogs();
    dates();
}
