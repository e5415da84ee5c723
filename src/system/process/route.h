// Turns a request to start a file into one that Linux can carry out: a Mach-O program goes through
// its loader, and a Linux program gets the exec shim. Safe in a child that shares our memory.
#pragma once

#include "system/process/program_file.h"

#include <stdarg.h>
#include <stddef.h>

struct router {
    const struct loader_command *(*find_loader)(enum processor);
    bool (*find_shim)(enum processor, char path[PATH_MAX]);
    // As execve, but returns a host error number.
    int (*start)(const char *path, char *const *argv, char *const *envp, const void *context);
    const void *context;
    enum processor preferred;
    unsigned refused;         // a bit for each processor that the caller does not want
    bool splits_script_lines; // as Darwin does, even for a Linux interpreter
    bool searches; // as execvp does: in `folders`, and with sh for a file of no known kind
    const char *folders;
};

// Returns what `start` did, a host error number, ERROR_BAD_MACH_O or ERROR_BAD_PROCESSOR.
int route_program(const struct router *router, const char *path, char *const *argv,
                  char *const *envp);

// The same for execl and its kin. If `envp` is null, the environment follows the arguments.
int route_listed_program(const struct router *router, const char *path, const char *first,
                         va_list rest, char *const *const *envp);

size_t count_words(char *const *words);
