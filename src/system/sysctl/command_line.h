// A process's command as Darwin would show it: for one that mydyld runs, without the loader's
// words.
#pragma once

#include <limits.h>
#include <sys/types.h>

struct command_line {
    char *storage;         // for the caller to free
    const char *path;      // of the executable, perhaps relative
    const char *name;      // argument 0
    const char *arguments; // the others, each ending in NUL
    const char *end;
    int count;
    bool is_mach_o;
};

bool read_command_line(pid_t pid, struct command_line *command);

// The real path of the program that a process runs.
bool process_executable(pid_t pid, char path[PATH_MAX]);
