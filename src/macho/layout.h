// The part of macho_parse that checks how segments, sections and tables fit together.
#pragma once

#include "macho/macho.h"

[[nodiscard]] bool macho_check_file_size(const struct macho *macho, uint64_t file_size,
                                         struct macho_error *error);

// Also fills in the addresses and sizes in `macho`.
[[nodiscard]] bool macho_check_layout(struct macho *macho, struct macho_error *error);
