// Adds the images that are loaded for inspection to a cache, bound to each other.
#pragma once

#include "cache/writer.h"

// Images that the cache holds already stay as they were bound for an earlier program.
[[nodiscard]] bool add_loaded_images(struct cache_writer *writer);
