// What the loader offers libSystem and the Objective-C runtime besides dyld's own interface, which
// is in mydyld/dyld.h.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// Handed to every initializer. An old program's own crt code holds the variables itself.
struct program_vars {
    const void *header;
    int *argc;
    char ***argv;
    char ***environ;
    const char **progname;
};

struct loader_program {
    struct program_vars vars;
    const char *executable_path; // as given to exec
    const char *real_path;
    void *stack_top; // of the main thread
    size_t stack_size;
};

const struct loader_program *loader_program();

// A stretch of instructions in an image that is mapped but has not run yet. Tables that the image
// declares as data in code are left out.
struct loader_code {
    const void *header; // names the image
    uint8_t *start;
    size_t size;
    bool is_program;
};

struct address_range {
    const void *start;
    size_t length;
};

// Prints "dyld[PID]: MESSAGE" and dies of SIGABRT, whatever handlers the program has set.
[[gnu::format(printf, 1, 0), noreturn]] void loader_vhalt(const char *format, va_list arguments);

// An import that we lack is bound to an inaccessible address of its own. If this is one, or lies
// within such an object, halts with the symbol's name. Safe in a signal handler.
void loader_halt_if_missing_import(const void *address);

// The symbol that such an address stands for, or null.
const char *loader_missing_import_name(const void *address);

// A thread that ends calls these in this order, with its pthread key destructors in between. exit
// calls only the first.
void loader_run_thread_local_destructors();
void loader_free_thread_locals();

// What the program's images get for a libSystem function: its interposer, if it has one.
void *loader_interposed(void *function);
