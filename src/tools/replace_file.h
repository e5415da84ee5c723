#pragma once

#include "macho/error.h"
#include "macho/reader.h"

#include <sys/stat.h>

// Running programs keep the old file, and starting ones see either it or the whole of the new one.
// The new file gets the mode and owner in `like`, or if that is null, the usual ones for data. A
// failure changes nothing, and leaves its cause in errno.
[[nodiscard]] bool replace_file(const char *path, struct bytes contents, const struct stat *like);
