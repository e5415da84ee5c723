#include "check.h"

#include <dlfcn.h>

const char *which(), *not_in_libsystem();
extern int table[64], optional __attribute__((weak_import));

int main(int argc, char **argv) {
    CHECK(&optional == nullptr);
    CHECK(dlsym(RTLD_DEFAULT, "which") == nullptr);
    CHECK((void *)which != (void *)not_in_libsystem);
    if (strcmp(argv[1], "framework") == 0)
        which();
    if (strcmp(argv[1], "function") == 0)
        not_in_libsystem();
    if (strcmp(argv[1], "variable") == 0)
        return table[40];
    puts("launched");
    return 0;
}
