#include "check.h"

#include <fnmatch.h>
#include <locale.h>

static const struct {
    const char *pattern, *name;
    int flags, matches;
} examples[] = {
    {"*.c", "a/b.c", 0, 1},
    {"*.c", "a/b.c", FNM_PATHNAME, 0},
    {"*/*.[ch]", "a/b.h", FNM_PATHNAME, 1},
    {"a[/]b", "a/b", FNM_PATHNAME, 0},
    {"*a*b*c", "aabbcbc", 0, 1},
    {"*a*b", "aabbc", 0, 0},
    {"*", "", 0, 1},
    {"?", "", 0, 0},
    {"*", ".x", FNM_PERIOD, 0},
    {".*", ".x", FNM_PERIOD, 1},
    {"a/?x", "a/.x", FNM_PERIOD, 1},
    {"a/?x", "a/.x", FNM_PERIOD | FNM_PATHNAME, 0},
    {"\\*", "*", 0, 1},
    {"\\*", "\\x", FNM_NOESCAPE, 1},
    {"[!a-c][^x][]][[:digit:]]", "dy]1", 0, 1},
    {"[a\\]]", "]", 0, 1},
    {"a*", "ab/c", FNM_PATHNAME | FNM_LEADING_DIR, 1},
    {"[a-c]É", "Bé", FNM_CASEFOLD, 1},
    {"caf?", "café", 0, 1},
};

int main() {
    CHECK(setlocale(LC_ALL, "en_US.UTF-8"));
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        int result = fnmatch(examples[i].pattern, examples[i].name, examples[i].flags);
        if (result != (examples[i].matches ? 0 : FNM_NOMATCH))
            CHECK_FAILED("%s against %s gives %d\n", examples[i].pattern, examples[i].name, result);
    }
}
