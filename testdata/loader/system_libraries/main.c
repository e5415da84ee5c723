#include "check.h"

#include <dlfcn.h>

const char *which(void), *not_in_libsystem(void);
extern int table[64], optional __attribute__((weak_import));

int main(int argc, char **argv) {
    CHECK(&optional == NULL);
    CHECK(dlsym(RTLD_DEFAULT, "which") == NULL);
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
