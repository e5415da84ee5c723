// Fields of a file, as text that lasts until the end of the caller's expression.
#pragma once

#include <stdint.h>

struct short_text {
    char text[40];
};
struct short_text version_text(uint32_t version);

// A segment's or a section's, which need not end in a NUL.
struct short_text name_text(const char name[static 16]);
