// An image's links, with the names that they were asked for by, and why those that failed did.
#pragma once

#include "macho/commands.h"
#include "tools/info/tool.h"

// Loads the program's dependents, going on past any that are missing.
[[nodiscard]] bool load_graph();

struct missing_library {
    const struct image *client;
    const char *name, *reason;
};
typedef LIST(struct missing_library) missing_library_list;

// Weak links are not among them.
extern missing_library_list missing_libraries;

struct named_link {
    struct macho_library library; // its command is null for the implied link to libSystem
    struct link link;
    uint32_t ordinal;
};

// Steps through an image's links, starting from a zeroed structure.
bool next_link(const struct image *image, struct named_link *link);

#define FOR_EACH_LINK(name, image) for (struct named_link name = {}; next_link(image, &(name));)
