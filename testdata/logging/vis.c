#include <check.h>
#include <locale.h>
#include <vis.h>

static char text[2048], decoded[512];

#define SHOWS(input, flags, expected) \
    do { \
        CHECK_EQUAL(strvisx(text, input, sizeof(input) - 1, flags), strlen(expected)); \
        CHECK_STRING(text, expected); \
    } while (0)

static void every_byte_comes_back(int flags) {
    char bytes[256];
    for (int i = 0; i < 256; i++)
        bytes[i] = i * 49; // puts a digit after the zero byte
    CHECK(strvisx(text, bytes, 256, flags) > 256);
    CHECK_EQUAL(strunvisx(decoded, text, flags), 256);
    CHECK(memcmp(decoded, bytes, 256) == 0);
}

int main() {
    SHOWS("a \1\177\341\201\\", 0, "a \\^A\\^?\\M-a\\M^A\\134");
    SHOWS(" \n\0z\\", VIS_CSTYLE | VIS_WHITE, "\\s\\n\\0z\\\\");
    SHOWS("*\33", VIS_OCTAL | VIS_GLOB, "\\052\\033");
    SHOWS("a b/", VIS_HTTPSTYLE, "a%20b%2f");
    SHOWS("=\351", VIS_MIMESTYLE, "=3D=E9");
    CHECK_STRING((vis(text, '\t', VIS_TAB | VIS_CSTYLE, 0), text), "\\t");
    CHECK_FAILS(strnvis(text, 3, "\1", 0), ENOSPC);
    CHECK_FAILS(strnunvis(text, 2, "ab"), ENOSPC);
    CHECK_FAILS(strunvis(text, "\\Mx"), EINVAL);
    const int styles[] = {0, VIS_OCTAL, VIS_CSTYLE | VIS_META, VIS_HTTPSTYLE, VIS_MIMESTYLE};
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
        every_byte_comes_back(styles[i]);
    CHECK(setlocale(LC_CTYPE, "UTF-8"));
    SHOWS("é\377", 0, "é\\M^?");
}
