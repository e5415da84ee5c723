// Puts an image's segments in memory.
#pragma once

#include "loader/image.h"

// Maps the file, and attaches `macho` to the mapping.
[[nodiscard]] bool map_segments(const struct image_file *file, struct macho *macho);
void unmap_segments(const struct macho *macho);

// Drops the pages of a large __LINKEDIT, which come back from the file if dlsym needs them.
void release_linkedit(const struct image *image);

void trace_segments(const struct image *image);
