#include <check.h>
#include <ctype.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>
#include <xlocale.h>

static void ascii() {
    for (int byte = EOF; byte < 256; byte++) {
        int is_upper = byte >= 'A' && byte <= 'Z', is_lower = byte >= 'a' && byte <= 'z';
        CHECK_EQUAL(isalpha(byte), is_upper || is_lower);
        CHECK_EQUAL(isdigit(byte), byte >= '0' && byte <= '9');
        CHECK_EQUAL(isprint(byte), byte >= ' ' && byte <= '~');
        CHECK_EQUAL(ispunct(byte), isgraph(byte) && !isalnum(byte));
        CHECK_EQUAL(isspace(byte), byte == ' ' || (byte >= '\t' && byte <= '\r'));
        CHECK_EQUAL(tolower(byte), is_upper ? byte + 32 : byte);
        CHECK_EQUAL(toupper(byte), is_lower ? byte - 32 : byte);
    }
    CHECK(digittoint('F') == 15 && digittoint('a') == 10 && digittoint('9') == 9 && !isxdigit('g'));
    CHECK(_DefaultRuneLocale.__mapupper[255] == 255 && _DefaultRuneLocale.__maplower['Q'] == 'q');
    CHECK(btowc(0xe9) == 0xe9 && wctob(0x100) == EOF);
    CHECK_EQUAL(toupper_l(0xbd, newlocale(LC_CTYPE_MASK, "fr_FR.ISO8859-15", nullptr)), 0xbc);
}

static void unicode() {
    CHECK(iswlower(L'é') && iswupper(L'Ā') && iswlower(L'ā') && iswupper(L'Ω') && iswlower(L'ß'));
    CHECK(iswideogram(L'中') && iswalpha(L'あ') && iswpunct(L'…') && iswspace(0x3000));
    CHECK(iswcntrl(0x9f) && !iswprint(0x378) && !iswprint(0xd800) && !iswprint(0x110000));
    CHECK(towupper(L'ÿ') == L'Ÿ' && towlower(L'Ж') == L'ж' && towupper(L'ß') == L'ß');
    CHECK(towctrans(0x10428, wctrans("toupper")) == 0x10400 && iswctype(L'é', wctype("alnum")));
    CHECK(wctype("nonsense") == 0 && nextwctype('z', wctype("lower")) == 0xb5);
    CHECK(wcwidth(0) == 0 && wcwidth('\n') == -1 && wcwidth(0x301) == 0 && wcwidth(L'é') == 1);
    CHECK_EQUAL(wcswidth(L"a中😀한", 9), 7);
    CHECK_EQUAL(_CurrentRuneLocale->__mapupper[0xe9], 0xc9);
    CHECK(wcscasecmp(L"ÉTÉ", L"été") == 0 && wcsncasecmp(L"aB", L"Ac", 2) < 0);
    CHECK(strcasecmp_l("Ab", "aB", nullptr) == 0 && *strcasestr_l("xAb", "aB", nullptr) == 'A');
    wchar_t wide[4] = L"a";
    CHECK(wcslcat(wide, L"bcde", 4) == 5 && wcscmp(wide, L"abc") == 0);
}

static void conversions() {
    mbstate_t state = {};
    wchar_t wide[8];
    char bytes[8];
    CHECK(mbrtowc(wide, "\xf0\x9f", 2, &state) == (size_t)-2 && !mbsinit(&state));
    CHECK(mbrtowc(wide, "\x98\x80z", 3, &state) == 2 && *wide == 0x1f600 && mbsinit(&state));
    const char *invalid[] = {"\x80",         "\xc0\x80",         "\xe0\x80\x80",
                             "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xc3z"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        CHECK_FAILS(mblen(invalid[i], 5), EILSEQ);
    CHECK_FAILS(wctomb(bytes, 0xdc00), EILSEQ);
    CHECK(btowc(0xe9) == WEOF && mbstowcs(nullptr, "a€b", 0) == 3);
    const char *source = "a€b";
    CHECK(mbsnrtowcs(wide, &source, 3, 8, &state) == 1 && !mbsinit(&state));
    CHECK(mbsrtowcs(wide + 1, &source, 7, &state) == 2 && !source && wcscmp(wide, L"a€b") == 0);
    const wchar_t *wide_source = wide;
    CHECK(wcsrtombs(bytes, &wide_source, 3, &state) == 1 && wide_source == wide + 1);
    CHECK(wcstombs(bytes, wide, 8) == 5 && strcmp(bytes, "a€b") == 0);
    for (wchar_t character = 1; character <= 0x10ffff; character += 1 + character / 64) {
        int length = wctomb(bytes, character);
        CHECK_EQUAL(length < 0, character >= 0xd800 && character < 0xe000);
        CHECK(length < 0 || (mbtowc(wide, bytes, length) == length && *wide == character));
    }
}

int main() {
    ascii();
    CHECK(setlocale(LC_ALL, "en_US.UTF-8"));
    unicode();
    conversions();
}
