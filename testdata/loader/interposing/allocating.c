#include "check.h"

#include <dlfcn.h>
#include <fcntl.h>

int main(int argc, char **argv) {
    char *arena = dlsym(RTLD_DEFAULT, "arena");
    char *blocks[] = {malloc(10), strdup(argv[0]), realpath(".", nullptr)};
    for (int i = 0; i < 3; i++) {
        CHECK((size_t)(blocks[i] - arena) < 1 << 20);
        free(blocks[i]);
    }
    CHECK(open("/dev/null", O_RDONLY) >= 0);
    puts("ok");
    return 0;
}
