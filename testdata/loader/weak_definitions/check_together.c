#include "check.h"

#include <dlfcn.h>

static int call(void *handle, const char *name) { return ((int (*)())dlsym(handle, name))(); }

// The last library binds once the index is built. Its binds alone keep the winners loaded.
static void check_winners(const char *group, int weak, int contested) {
    void *handle = dlopen(group, 0), *last = dlopen("./many12", RTLD_NOLOAD);
    CHECK(handle && last);
    CHECK_EQUAL(dlclose(handle), 0);
    CHECK(!dlopen("./many11", RTLD_NOLOAD));
    CHECK_EQUAL(call(last, "sum"), 100 * weak);
    CHECK_EQUAL(call(last, "winner"), contested);
    CHECK_EQUAL(dlclose(last), 0);
}

int main() {
    check_winners("./all", 1, 7);
    check_winners("./strong_first", 7, 7);
    CHECK(dlopen("./many1", RTLD_LOCAL));
    check_winners("./rest", 2, 7);
}
