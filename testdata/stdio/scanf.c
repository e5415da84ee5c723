// flags: -Wno-format
#include <check.h>
#include <locale.h>
#include <math.h>
#include <wchar.h>
#include <xlocale.h>

static int first, second, third, count;
static char text[32], other[32];
static double real;

static void integers() {
    CHECK_EQUAL(sscanf(" -12 0x1F 017", "%d%i%i", &first, &second, &third), 3);
    CHECK(first == -12 && second == 31 && third == 15);
    CHECK_EQUAL(sscanf("12345", "%2d%*1d%x%n", &first, &second, &count), 2);
    CHECK(first == 12 && second == 0x45 && count == 5);
    CHECK_EQUAL(sscanf("0xg", "%x%s", &first, text), 2);
    CHECK(first == 0 && strcmp(text, "xg") == 0);
    signed char bytes[2] = {0, 9};
    long long large;
    void *pointer;
    CHECK_EQUAL(sscanf("-1 5000000000 0x123456789", "%hhd %qd %p", bytes, &large, &pointer), 3);
    CHECK(bytes[0] == -1 && bytes[1] == 9 && large == 5000000000 && (long)pointer == 0x123456789);
    CHECK_EQUAL(sscanf("1 2", "%2$d %1$d", &first, &second), 2);
    CHECK(first == 2 && second == 1);
}

static void reals() {
    float single;
    long double extended;
    CHECK_EQUAL(sscanf("1.5e3 -.25 0x1.8p1", "%f%lf%La", &single, &real, &extended), 3);
    CHECK(single == 1500 && real == -0.25 && extended == 3);
    CHECK_EQUAL(sscanf("100ergs", "%lf%s", &real, text), 2);
    CHECK(real == 100 && strcmp(text, "ergs") == 0);
    CHECK_EQUAL(sscanf("-INFINITY nan(1)x", "%f%lf%s", &single, &real, text), 3);
    CHECK(single == -INFINITY && isnan(real) && strcmp(text, "x") == 0);
    CHECK_EQUAL(sscanf_l("2,5", newlocale(LC_ALL_MASK, "de_DE.UTF-8", nullptr), "%lf", &real), 1);
    CHECK(real == 2.5);
}

static void texts() {
    CHECK_EQUAL(sscanf("ab]-z,rest\nno", "%[]a-c-]z,%[^\n]", text, other), 2);
    CHECK(strcmp(text, "ab]-") == 0 && strcmp(other, "rest") == 0);
    CHECK_EQUAL(sscanf(" x  %word", "%2c %%%3s", text, other), 2);
    CHECK(strcmp(text, " x]-") == 0 && strcmp(other, "wor") == 0);
    wchar_t wide[8];
    CHECK(setlocale(LC_CTYPE, "UTF-8"));
    CHECK_EQUAL(sscanf("à€x", "%2ls", wide), 1);
    CHECK(wcscmp(wide, L"à€") == 0);
    CHECK_EQUAL(swscanf(L"→7 αβω", L"→%d %l[α-γ]%s%n", &first, wide, text, &count), 3);
    CHECK(first == 7 && wcscmp(wide, L"αβ") == 0 && strcmp(text, "ω") == 0 && count == 6);
}

static void failures() {
    CHECK_EQUAL(sscanf("  ", "%d", &first), EOF);
    CHECK_EQUAL(sscanf("x", "%d", &first), 0);
    CHECK_EQUAL(sscanf("1", "%d %d", &first, &second), 1);
    CHECK_EQUAL(sscanf("1", "%*d %d", &first), 0);
    // What does not match stays in the stream, even across refills of a one-byte buffer.
    FILE *stream = fmemopen("5e+x -y", 7, "r");
    CHECK_EQUAL(fscanf(stream, "%lf%s%d", &real, text, &first), 2);
    CHECK_STRING(text, "e+x");
    CHECK_STRING(fgets(text, sizeof text, stream), "-y");
}

int main() {
    integers();
    reals();
    texts();
    failures();
}
