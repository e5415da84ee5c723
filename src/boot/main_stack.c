// The program gets a main stack of its own, since it expects to know that stack's exact bounds, and
// to find apple[] after envp.
#include "arch/arch.h"
#include "boot/launch.h"
#include "loader/address_space.h"
#include "loader/context.h"
#include "loader/runtime/program.h"

#include <sys/resource.h>

enum { USUAL_SIZE = 8 << 20, LEAST_SIZE = 64 << 10, LARGEST_DEFAULT_SIZE = 64 << 20 };

static uint64_t whole_pages(uint64_t size) {
    return (size + DARWIN_PAGE_SIZE - 1) & ~(uint64_t)(DARWIN_PAGE_SIZE - 1);
}

static uint64_t wanted_size() {
    struct rlimit limit;
    if (context.program->macho.stack_size)
        return context.program->macho.stack_size;
    if (getrlimit(RLIMIT_STACK, &limit))
        return USUAL_SIZE;
    return limit.rlim_cur < LARGEST_DEFAULT_SIZE ? limit.rlim_cur : LARGEST_DEFAULT_SIZE;
}

static size_t length_of(char *const *vector) {
    size_t length = 0;
    while (vector[length])
        length++;
    return length;
}

static char **copy_vector(char ***next, char *const *vector) {
    char **copy = *next;
    *next = mempcpy(copy, vector, (length_of(vector) + 1) * sizeof *vector);
    return copy;
}

uintptr_t *build_main_stack(struct launch *launch) {
    const struct options *options = &launch->options;
    size_t slots =
        2 + options->argc + 1 + length_of(launch->environment) + 1 + MAX_APPLE_STRINGS + 1;
    size_t vectors_size = round_up(slots * sizeof(char *), 16);
    uint64_t size = wanted_size();
    size = size < vectors_size + LEAST_SIZE ? vectors_size + LEAST_SIZE : size;
    uint8_t *bottom = size < MACHO_MAX_SPAN ? map_stack(size = whole_pages(size)) : nullptr;
    if (!bottom)
        refuse(launch, STATUS_CANNOT_RUN, "there is no memory for the stack that it asks for");
    launch->stack_top = bottom + size;
    launch->stack_size = size;
    uint64_t description[] = {(uintptr_t)launch->stack_top, size, (uintptr_t)bottom, size};
    add_apple_numbers(launch, "main_stack", description, 4);

    uintptr_t *start = (uintptr_t *)(bottom + size - vectors_size);
    start[0] = image_base(context.program);
    start[1] = (uintptr_t)options->argc;
    char **next = (char **)(start + 2);
    launch_vectors.argc = options->argc;
    launch_vectors.argv = copy_vector(&next, options->argv);
    launch_vectors.envp = copy_vector(&next, launch->environment);
    launch_vectors.apple = copy_vector(&next, launch->apple);
    return start;
}
