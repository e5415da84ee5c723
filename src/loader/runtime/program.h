// The program's arguments and environment, and the variables through which libSystem reaches them.
#pragma once

#include "loader/image.h"
#include "mydyld/loader.h"

// As they were at launch. Initializers get these whenever they run.
struct launch_vectors {
    int argc;
    char **argv, **envp, **apple;
};

extern struct launch_vectors launch_vectors;

// Fills in loader_program(), once the program is bound and `launch_vectors` is set.
void set_up_program(const char *executable_path, void *stack_top, size_t stack_size);
