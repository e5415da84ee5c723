// An image's initializers, read without binding it.
#pragma once

#include "tools/info/contents.h"

typedef LIST(uint64_t) address_list;

// Appends an image's initializers in their order, and checks that each is code.
[[nodiscard]] bool read_initializers(const struct contents *contents, address_list *functions);

bool has_initializers(const struct image *image);
