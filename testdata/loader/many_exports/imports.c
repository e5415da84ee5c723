#include "check.h"

#include <dlfcn.h>

extern thread_local int z_thread_local;
extern int z_optional __attribute__((weak_import)), z_reexported;
extern int *const imported[];
extern const int imported_count;

int main() {
    for (int i = 0; i < imported_count; i++) {
        char name[64];
        snprintf(name, sizeof name, "number_%d_of_a_great_many", i);
        CHECK(*imported[i] == i && dlsym(RTLD_DEFAULT, name) == imported[i]);
        snprintf(name, sizeof name, "number_%d_of_a_great_man", i);
        CHECK(!dlsym(RTLD_DEFAULT, name));
    }
    CHECK(z_thread_local == 7 && z_reexported == 9 && !&z_optional);
    CHECK(dlsym(RTLD_DEFAULT, "z_absolute") == (void *)0x1234);
    return 0;
}
