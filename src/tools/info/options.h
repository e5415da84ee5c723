// What the command line asks for.
#pragma once

#include "tools/info/check/check.h"

struct view {
    const char *option;
    bool (*show)();
    bool needs_graph;
};

enum { VIEW_COUNT = 10, MAX_ARCHES = 8 };

extern const struct view views[VIEW_COUNT];

struct options {
    unsigned views; // a bit each
    bool json, dot, check;
    struct check_options check_options;
    const char *sdk;
    const char *arches[MAX_ARCHES];
    int arch_count;
    char **files; // ends with null
};

// Exits after --help, --version or a mistake.
struct options read_options(int argc, char **argv);
