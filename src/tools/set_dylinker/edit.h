#pragma once

#include "macho/file.h"

// Writes `path` into each x86_64 and arm64 slice of a file in memory, and sets `changed` if one had
// another. After a failure, which is in failure_text(), the bytes are not fit to keep.
[[nodiscard]] bool set_dylinker(const struct macho_file *contents, uint8_t *bytes, const char *path,
                                bool *changed);
