#include "check.h"

#include <dlfcn.h>

enum { COUNT = 12, STRONG = 7 };

static int call(void *handle, const char *name) {
    int (*function)() = dlsym(handle, name);
    return function ? function() : -1;
}

static void load_and_check(int first) {
    void *handles[COUNT + 1];
    char name[32];
    for (int i = first; i <= COUNT; i++) {
        snprintf(name, sizeof name, "./many%d", i);
        CHECK(handles[i] = dlopen(name, 0));
        CHECK_EQUAL(call(handles[i], "sum"), 100 * first);
        CHECK_EQUAL(call(handles[i], "winner"), i < STRONG ? first : STRONG);
    }
    for (int round = 0; round < 1000; round++) {
        for (int i = 1; i <= COUNT + 1; i++) {
            snprintf(name, sizeof name, "many%d", i);
            CHECK_EQUAL(call(RTLD_DEFAULT, name), i >= first && i <= COUNT ? i : -1);
        }
        CHECK_EQUAL(call(RTLD_DEFAULT, "winner"), first);
    }
    for (int i = first; i <= COUNT; i++)
        CHECK_EQUAL(dlclose(handles[i]), 0);
}

int main() {
    load_and_check(1);
    load_and_check(3);
    puts("ok");
    return 0;
}
