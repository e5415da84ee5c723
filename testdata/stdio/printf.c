// flags: -fno-builtin -Wno-format
#include <check.h>
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <unistd.h>
#include <wchar.h>
#include <xlocale.h>

static char text[2048];
static wchar_t wide[64];

#define PRINTS(expected, ...) \
    do { \
        int length = snprintf(text, sizeof text, __VA_ARGS__); \
        CHECK_STRING(text, expected); \
        CHECK_EQUAL(length, strlen(expected)); \
    } while (0)

#define PRINTS_WIDE(expected, ...) \
    do { \
        CHECK_EQUAL(swprintf(wide, 64, __VA_ARGS__), wcslen(expected)); \
        CHECK(wcscmp(wide, expected) == 0); \
    } while (0)

static void where_glibc_differs() {
    PRINTS("0x0 0x1f 0x00001f", "%p %p %08p", nullptr, (void *)31, (void *)31);
    PRINTS("(null) (nu (null)", "%s %.3s %ls", nullptr, nullptr, nullptr);
    PRINTS("nan nan NAN -inf   inf", "%f %+f %G %e %05f", -NAN, NAN, NAN, -INFINITY, INFINITY);
    PRINTS("000ab 00x", "%05s %03c", "ab", 'x');
    PRINTS("-4294967296 40000000000 4294967296", "%D %O %U", -(1L << 32), 1L << 32, 1L << 32);
    PRINTS("m y     %", "%m %y %5%");
    PRINTS("end", "end%");
    PRINTS("0x1p-1074 0x1.8p-1023", "%a %a", DBL_TRUE_MIN, DBL_MIN * 0.75);
}

static void numbers() {
    PRINTS("-9223372036854775808 ffffffffffffffff", "%qd %zx", LLONG_MIN, SIZE_MAX);
    PRINTS("-1 255 65535", "%hhd %hhu %hu", 255, -1, -1);
    PRINTS("|0|0|010|0X1F", "%.0d|%#.0o|%#x|%#o|%#X", 0, 0, 0, 8, 31);
    PRINTS("0x1.8p+0 -0X001P+1", "%a %09A", 1.5, -2.0);
    PRINTS("-0001.50 +1.e+00 1e-05 100000 2 -0", "%08.2f %+#.0e %g %g %.0f %.f", -1.5, 1., 1e-5,
           1e5, 2.5, -0.);
    PRINTS("1.25 7 2.5", "%Lg %d %g", 1.25L, 7, 2.5);
    PRINTS("1 2 3 4 5 6 7 8 9 10", "%g %g %g %g %g %g %g %g %g %g", 1., 2., 3., 4., 5., 6., 7., 8.,
           9., 10.);
    CHECK_EQUAL(snprintf(text, sizeof text, "%.1000f", DBL_MAX), 1310);
    CHECK(strncmp(text, "17976931348623157081", 20) == 0 && strlen(text) == 1310);
}

static void rounding() {
    PRINTS("0.12 0.38 1.00 -0.00 0.000000", "%.2f %.2f %.2f %.2f %f", .125, .375, 1.005, -1e-9, 0.);
    PRINTS("0.1000000000000000055511 4503599627370495.5", "%.22f %.1f", .1, 0x1p52 - .5);
    PRINTS("0.0001 9.996e-05 10 1e+06 0", "%g %.4g %.2g %g %g", 1e-4, 9.996e-5, 9.96, 999999.5, 0.);
    PRINTS("0.10000000000000001 2 120", "%.17g %.0g %g", .1, 2.5, 120.);
    fesetround(FE_UPWARD);
    PRINTS("0.13 0.2", "%.2f %.1g", .125, .125);
    fesetround(FE_TONEAREST);
}

static void arguments() {
    PRINTS("b 1.5 a 7 b", "%4$s %2$.1f %1$c %3$d %4$s", 'a', 1.5, 7, "b");
    PRINTS("  3.14|x  |", "%3$*1$.*2$Lf|%4$*5$s|", 6, 2, 3.14159L, "x", -3);
    PRINTS("abc", "%.*s", -1, "abc");
    int count = 0;
    long long_count = -1;
    PRINTS("abcd", "ab%ncd%ln", &count, &long_count);
    CHECK(count == 2 && long_count == 4);
    CHECK_STRING(fmtcheck("%x: %s", "%d %s"), "%x: %s");
    CHECK_STRING(fmtcheck("%s", "%d"), "%d");
    CHECK_STRING(fmtcheck("%n", "%s"), "%s");
}

static void destinations() {
    CHECK_EQUAL(snprintf(text, 4, "%d", 123456), 6);
    CHECK_STRING(text, "123");
    CHECK_EQUAL(snprintf(nullptr, 0, "%100d", 1), 100);
    CHECK_FAILS(snprintf(nullptr, 0, "%2147483647d%d", 1, 1), EOVERFLOW);
    CHECK_EQUAL(sprintf(text, "%c%c", 0, 'a'), 2);
    char *allocated;
    CHECK_EQUAL(asprintf(&allocated, "%-5000s|", "x"), 5001);
    CHECK_STRING(allocated + 4999, " |");
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    CHECK_EQUAL(dprintf(ends[1], "%1500d", 7), 1500);
    CHECK(read(ends[0], text, sizeof text) == 1500 && text[1499] == '7');
    CHECK_FAILS(dprintf(ends[0], "x"), EBADF);
    CHECK_FAILS(fprintf(stdin, "x"), EBADF);
}

static void locales() {
    PRINTS("1234567 \xe9", "%'d %lc", 1234567, 0xe9);
    CHECK_FAILS(snprintf(text, sizeof text, "%ls", L"€"), EILSEQ);
    snprintf_l(text, sizeof text, newlocale(LC_ALL_MASK, "de_DE.UTF-8", nullptr), "%'.2f %g",
               1234.5, .5);
    CHECK_STRING(text, "1.234,50 0,5");
    CHECK(setlocale(LC_ALL, "en_US.UTF-8"));
    PRINTS("-1,234,567 123", "%'d %'u", -1234567, 123);
    PRINTS("é€| é|€", "%S|%3.4ls|%C", L"é€", L"é€", L'€');
    PRINTS_WIDE(L"→   é€|ü  |1.5", L"→%5s|%-3.1ls|%g", "é€", L"üx", 1.5);
    int count;
    PRINTS_WIDE(L"€😀", L"€%lc%n", 0x1f600, &count);
    CHECK_EQUAL(count, 2);
    CHECK_FAILS(swprintf(wide, 3, L"abc"), EOVERFLOW);
    CHECK(wcscmp(wide, L"ab") == 0);
}

int main() {
    where_glibc_differs();
    numbers();
    rounding();
    arguments();
    destinations();
    locales();
}
