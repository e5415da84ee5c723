// What one launch starts from.
#pragma once

#include "loader/image_file.h"

enum { STATUS_USAGE = 2, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };
enum { MAX_APPLE_STRINGS = 8 };

struct options {
    const char *program; // as the user wrote it
    const char *arch;    // or null
    bool ignore_dylinker;
    int argc;
    char **argv; // the program's own
};

struct launch {
    struct options options;
    const char *path; // of the program: what exec would have been given
    char **environment;
    char *apple[MAX_APPLE_STRINGS + 1];
    void *stack_top;
    size_t stack_size;
};

[[noreturn]] void _main(struct launch *launch);

// Exits after --help, --version or a mistake.
struct options parse_options(int argc, char **argv);

// Looks in PATH, and inside an .app bundle.
const char *locate_program(const char *name);

// Appends "KEY=0xVALUE,0xVALUE..." to apple[].
void add_apple_numbers(struct launch *launch, const char *key, const uint64_t *values, int count);

// Prints one line about the program, and exits.
[[noreturn]] void refuse(const struct launch *launch, int status, const char *cause);

// Becomes another loader, given as the words that start it, with the same program and arguments.
[[noreturn]] void hand_over(const struct launch *launch, const char *const *loader,
                            const char *arch, bool ignore_dylinker);

// Opens and parses the program, or hands it to the loader for its architecture.
void open_program(const struct launch *launch, struct image_file *file);

// Honours LC_LOAD_DYLINKER. Returns null if that names us, or a Mach-O dynamic linker, mapped. If
// it names another mydyld, does not return.
struct image *load_named_dylinker(struct launch *launch);

// Makes the main thread's stack, with the vectors at its top as XNU lays them out, and sets
// `launch_vectors`. Returns where the stack pointer starts: at the program's header address.
uintptr_t *build_main_stack(struct launch *launch);
