#include "check.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>

#ifndef ADDEND
#define ADDEND 0
#endif

extern int numbers[4], optional[2] __attribute__((weak_import));
extern int function(), (*function_pointer)();

static int own[3000];
int *volatile rebased = &own[5], *volatile bound = &numbers[2], *volatile before = numbers - 1;
char *volatile far = (char *)numbers + ADDEND;
char *volatile tagged = (char *)own + 0x5a00000000000000;
int *volatile missing = &optional[1];
int *const constant = &numbers[1];

// Pages with and without fixups, one after another.
struct {
    int *pointer;
    char gap[40000];
} volatile sparse[3] = {{&own[0]}, {&numbers[0]}, {&own[2]}};

static void print_maps() {
    char line[1024];
    for (FILE *maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);)
        fputs(line, stdout);
}

static void check_pointers() {
    CHECK(rebased == &own[5] && *bound == 12 && before + 1 == numbers && *constant == 11);
    CHECK_EQUAL((uintptr_t)far - (uintptr_t)numbers, ADDEND);
    CHECK_EQUAL((uintptr_t)tagged - (uintptr_t)own, 0x5a00000000000000);
    CHECK(optional == nullptr);
    CHECK_EQUAL(missing, sizeof(int));
    CHECK(sparse[0].pointer == own && sparse[1].pointer == numbers && sparse[2].pointer == own + 2);
    CHECK(function() == 7 && function_pointer == function);
    CHECK_EQUAL(dlsym(RTLD_DEFAULT, "absolute"), 0x1234);
    puts("ok");
}

int main(int argc, char **argv) {
    if (argc == 1)
        check_pointers();
    else if (strcmp(argv[1], "write-constant") == 0)
        *(int *volatile *)&constant = nullptr;
    else if (strcmp(argv[1], "write-code") == 0)
        *(volatile char *)main = 0;
    else if (strcmp(argv[1], "maps") == 0)
        print_maps();
    else
        printf("%p\n", (void *)_dyld_get_image_header(0));
    return 0;
}
