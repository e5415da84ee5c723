#include <check.h>
#include <iconv.h>
#include <locale.h>

const char *locale_charset();

static char output[64];
static size_t produced, left;

static long convert(const char *to, const char *from, const char *input, size_t size, size_t room) {
    iconv_t converter = iconv_open(to, from);
    CHECK(converter != (iconv_t)-1);
    char *in = (char *)input, *out = output;
    left = size;
    long result = iconv(converter, &in, &left, &out, &room);
    produced = out - output;
    CHECK(in + left == input + size && iconv_close(converter) == 0);
    return result;
}

#define CONVERTS(to, from, input, expected, inexact) \
    do { \
        CHECK_EQUAL(convert(to, from, input, sizeof(input) - 1, sizeof output), inexact); \
        CHECK_EQUAL(produced, sizeof(expected) - 1); \
        CHECK(memcmp(output, expected, produced) == 0); \
    } while (0)

static void encodings() {
    CONVERTS("UTF-16", "UTF-8", "z😀", "\xfe\xff\0z\xd8\x3d\xde\0", 0);
    CONVERTS("utf8", "UTF-16", "\xff\xfez\0\x3d\xd8\0\xde", "z😀", 0);
    CONVERTS("UTF-8", "UTF-16", "\0z", "z", 0);
    CONVERTS("WCHAR_T", "UCS-2", "\x20\xac", "\xac\x20\0\0", 0);
    CONVERTS("UTF-8", "latin1", "\xe9", "é", 0);
    CONVERTS("ISO_8859-15", "windows-1252", "\x80", "\xa4", 0);
    CONVERTS("KOI8-R", "CP1251", "\xc6", "\xf6", 0);
    CONVERTS("UTF-8", "MacRoman", "\x8e", "é", 0);
    CONVERTS("ASCII//TRANSLIT", "UTF-8", "éç€ß…中", "'ecEURss...?", 6);
    CONVERTS("ASCII//IGNORE", "UTF-8", "xé\xffy", "xy", 1);
    CHECK_STRING(iconv_canonicalize("latin2"), "ISO-8859-2");
    CHECK(setlocale(LC_CTYPE, "UTF-8"));
    CHECK_STRING(locale_charset(), "UTF-8");
    CONVERTS("", "L1", "\xe9", "é", 0);
}

static void failures() {
    CHECK_FAILS(iconv_open("UTF-8", "nonsense"), EINVAL);
    CHECK_FAILS(convert("ISO-8859-1", "UTF-8", "z€", 4, 9), EILSEQ);
    CHECK(left == 3 && produced == 1);
    CHECK_FAILS(convert("UTF-32", "UTF-8", "z€", 3, 64), EINVAL);
    CHECK(left == 2 && produced == 8);
    CHECK_FAILS(convert("UTF-8", "UTF-8", "z€", 4, 3), E2BIG);
    CHECK(left == 3 && produced == 1);
    CHECK_FAILS(convert("UTF-8", "UTF-16LE", "\0\xdc", 2, 9), EILSEQ);
    CHECK_FAILS(convert("UTF-8", "ASCII", "\x80", 1, 9), EILSEQ);
    CHECK_FAILS(iconv_close((iconv_t)-1), EBADF);
    int value = 0;
    CHECK(iconvctl(iconv_open("ASCII//IGNORE", "L1"), ICONV_GET_DISCARD_ILSEQ, &value) == 0 &&
          value);
}

static int check_round_trip(unsigned count, const char *const *names, void *visited) {
    char encoded[sizeof output];
    CHECK_EQUAL(convert(names[0], "ASCII", "text", 4, sizeof output), 0);
    memcpy(encoded, output, produced);
    CHECK_EQUAL(convert("ASCII", names[count - 1], encoded, produced, sizeof output), 0);
    CHECK(produced == 4 && memcmp(output, "text", 4) == 0);
    ++*(int *)visited;
    return 0;
}

int main() {
    encodings();
    failures();
    int visited = 0;
    iconvlist(check_round_trip, &visited);
    CHECK(visited > 40);
}
