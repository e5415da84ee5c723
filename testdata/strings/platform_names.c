// libsystem_platform's names are the same routines as the public ones.
#include "check.h"

#include <dlfcn.h>

int main() {
    char names[] = "bzero memccpy memchr memcmp memmove memset memset_pattern4 memset_pattern8 "
                   "memset_pattern16 strchr strcmp strcpy strlcat strlcpy strlen strncmp strncpy "
                   "strnlen strstr";
    for (char *rest = names, *name; (name = strsep(&rest, " "));) {
        char other[64];
        snprintf(other, sizeof other, "_platform_%s", name);
        CHECK(dlsym(RTLD_DEFAULT, name) && dlsym(RTLD_DEFAULT, other) == dlsym(RTLD_DEFAULT, name));
    }
}
