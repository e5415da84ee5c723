// Readers of Apple's caches expect an image's load commands and symbols to hold the cache's
// addresses and file offsets. A program would notice such edits, so they are made to copies, and
// Apple's image table points at those.
#pragma once

#include "cache/writer.h"

// Appends the copies and the table to the file, and returns the table's offset.
uint32_t add_apple_view(struct cache_writer *writer);
