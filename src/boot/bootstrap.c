// `start` has rebased the loader, and glibc has found argv and envp. This does the rest of what XNU
// and dyld's own bootstrap do before `_main`.
#include "boot/launch.h"
#include "loader/context.h"
#include "loader/support/memory.h"
#include "loader/support/report.h"
#include "mydyld/system.h"
#include "system/process/process.h"

#include <sys/random.h>

enum { MAX_NUMBER_LENGTH = sizeof ",0x0123456789abcdef" };

static char *add_apple_string(struct launch *launch, size_t size) {
    char **slot = launch->apple;
    while (*slot)
        slot++;
    if (!(*slot = loader_allocate(size)))
        halt("out of memory");
    return *slot;
}

// sprintf would cost every launch several page faults.
static char *append_hex(char *end, uint64_t value) {
    if (value >= 16)
        end = append_hex(end, value / 16);
    *end = "0123456789abcdef"[value % 16];
    return end + 1;
}

void add_apple_numbers(struct launch *launch, const char *key, const uint64_t *values, int count) {
    char *end = stpcpy(add_apple_string(launch, strlen(key) + count * MAX_NUMBER_LENGTH), key);
    for (int i = 0; i < count; i++)
        end = append_hex(stpcpy(end, i ? ",0x" : "=0x"), values[i]);
}

// This is `main`, which the link renames so that in a debugger that name means the program's.
int __wrap_main(int argc, char **argv, char **envp) {
    process_hide_exec_shim(envp);
    struct launch launch = {parse_options(argc, argv), .environment = envp};
    launch.path = locate_program(launch.options.program);

    struct {
        uint64_t stack_guard, malloc_entropy[2], pointer_munge, slide;
    } random;
    if (getrandom(&random, sizeof random, 0) != sizeof random)
        halt("getrandom() failed");
    random.stack_guard &= ~UINT64_C(0xff00); // a NUL stops a string copy from reproducing it
    darwin___stack_chk_guard = random.stack_guard;
    context.random = random.slide;

    const char *key = "executable_path=";
    char *path = stpcpy(add_apple_string(&launch, strlen(key) + strlen(launch.path) + 1), key);
    launch.path = strcpy(path, launch.path);
    add_apple_numbers(&launch, "stack_guard", &random.stack_guard, 1);
    add_apple_numbers(&launch, "malloc_entropy", random.malloc_entropy, 2);
    add_apple_numbers(&launch, "ptr_munge", &random.pointer_munge, 1);
    _main(&launch);
}
