// flags: -fno-builtin -D_FORTIFY_SOURCE=0
#define __STDC_WANT_LIB_EXT1__ 1
#include "check.h"

#include <libgen.h>

static void copying() {
    char text[80] = "abcdef";
    CHECK_STRING(memcpy(text + 1, text, 6), "abcdef");
    CHECK_EQUAL(strlcpy(text, "hello", 4), 5);
    CHECK_EQUAL(strlcat(text, "p me", 6), 7);
    CHECK_STRING(text, "help ");
    CHECK_EQUAL(strlcat(text, "xy", 2), 4);
    CHECK_EQUAL(memset_s(text, 2, '-', 3), EOVERFLOW);
    CHECK_STRING(text, "--lp ");
    memset_pattern4(text, "1234", 39);
    CHECK_STRING(text + 30, "341234123");
    memset_pattern16(text, "0123456789abcdef", 70);
    CHECK_STRING(text + 60, "cdef012345");
}

static void searching() {
    CHECK_STRING(strnstr("a needle", "need", 6), "needle");
    CHECK(!strnstr("a needle", "need", 5));
    CHECK(!memmem("abc", 3, "", 0));
    CHECK(timingsafe_bcmp("abc", "abd", 3) && !timingsafe_bcmp("abc", "abd", 2));
    CHECK(fls(0) == 0 && fls(-1) == 32 && flsl(1L << 40) == 41 && ffsll(1LL << 40) == 41);
}

static void error_texts() {
    CHECK_STRING(strerror(0), "Undefined error: 0");
    CHECK_STRING(strerror(EAGAIN), "Resource temporarily unavailable");
    CHECK_STRING(strerror(ETIMEDOUT), "Operation timed out");
    CHECK_STRING(sys_errlist[ERANGE], "Result too large");
    CHECK_EQUAL(sys_nerr, ELAST + 1);
    CHECK_STRING(strerror(-3), "Unknown error: -3");
    CHECK_EQUAL(errno, EINVAL);
    char text[8];
    CHECK_EQUAL(strerror_r(ENOENT, text, sizeof text), ERANGE);
    CHECK_STRING(text, "No such");
}

static void paths() {
    static char *const cases[][3] = {
        {"/usr/lib", "/usr", "lib"},
        {"/usr//", "/", "usr"},
        {"a", ".", "a"},
        {"a//b/", "a", "b"},
        {"/", "/", "/"},
        {"///", "/", "/"},
        {"", ".", "."},
        {nullptr, ".", "."},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CHECK_STRING(dirname(cases[i][0]), cases[i][1]);
        CHECK_STRING(basename(cases[i][0]), cases[i][2]);
    }
}

// The probe takes its size in a register, and must leave that and its neighbours alone.
static void stack_probe() {
#ifdef __arm64__
    register long size __asm__("x9") = 100000, other __asm__("x10") = 7;
    __asm__ volatile("bl ___chkstk_darwin" : "+r"(size), "+r"(other)::"x16", "x17", "x30", "cc");
#else
    long size = 100000, other = 7;
    __asm__ volatile("call *____chkstk_darwin@GOTPCREL(%%rip)" : "+a"(size), "+c"(other)::"cc");
#endif
    long size_after = size, other_after = other;
    CHECK(size_after == 100000 && other_after == 7);
}

int main() {
    copying();
    searching();
    error_texts();
    paths();
    stack_probe();
}
