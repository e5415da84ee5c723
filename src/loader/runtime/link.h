// The steps between mapping images and running them, which launch and dlopen share.
#pragma once

#include "loader/image.h"

// Readies an image's instructions for this host.
[[nodiscard]] bool adapt_code(const struct image *image);

// Adapts, binds and checks the images from this position in the list on.
[[nodiscard]] bool link_images(size_t first, bool bind_now);

// Runs the initializers of newly activated built-in libraries, then of each root with its
// dependents.
void run_initializers(const image_list *activated, struct image *const *roots, size_t root_count);

// Whether the image is one that the loader may never unload.
bool stays_loaded(const struct image *image);
