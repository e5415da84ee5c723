#pragma once

#include <stddef.h>

// Rolls back a failed dlopen: removes the images from this position on, of which no code has run.
void discard_images_from(size_t first);

// The loader holds a pointer to this function, so its image must never be unloaded.
void keep_loaded(const void *function);
