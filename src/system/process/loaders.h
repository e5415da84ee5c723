// Where the loaders are. Holds no pointers, so that the exec shim can carry a copy.
#pragma once

#include <limits.h>

enum processor { PROCESSOR_X86_64, PROCESSOR_ARM64, PROCESSOR_COUNT };

struct loader_command {
    char emulator[PATH_MAX]; // empty if the host runs the loader itself
    char loader[PATH_MAX];   // empty if there is none
};

enum processor own_processor();
const struct loader_command *loader_command(enum processor processor);

// Whether this process runs under qemu-user.
bool is_emulated();
