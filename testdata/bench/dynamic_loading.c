// dynamic_loading PATTERN NAMES COUNT: times dlfcn.h with COUNT libraries loaded. NAMES lists the
// exports of library 1000, which is loaded last.
#include "stopwatch.h"

#include <dlfcn.h>
#include <err.h>
#include <stdlib.h>

enum { LAST_LIBRARY = 1000, NAME_COUNT = 100 };

static void *must(void *result) {
    if (!result)
        errx(1, "%s", dlerror());
    return result;
}

static void *open_library(const char *pattern, int number) {
    char path[1024];
    snprintf(path, sizeof path, pattern, number);
    return must(dlopen(path, RTLD_NOW | RTLD_GLOBAL));
}

int main(int argc, char **argv) {
    static char names[NAME_COUNT][128];
    static char *addresses[NAME_COUNT];
    for (int i = 1; i < atoi(argv[3]); i++)
        open_library(argv[1], i);
    void *last = open_library(argv[1], LAST_LIBRARY);
    FILE *list = fopen(argv[2], "r");
    for (int i = 0; i < NAME_COUNT && fscanf(list, "%127s", names[i]) == 1; i++)
        addresses[i] = must(dlsym(last, names[i]));

    Dl_info info;
    TIME("dlopen and dlclose", 2000, dlclose(open_library(argv[1], 0)));
    TIME("dlsym by handle", 100000, must(dlsym(last, names[i % NAME_COUNT])));
    TIME("dlsym of RTLD_DEFAULT", 20000, must(dlsym(RTLD_DEFAULT, names[i % NAME_COUNT])));
    TIME("dladdr", 20000, must(dladdr(addresses[i % NAME_COUNT] + 1, &info) ? &info : nullptr));
    return 0;
}
