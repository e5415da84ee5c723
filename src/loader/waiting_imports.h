// Lazy flat imports that were missing are tried again when more images become visible.
#pragma once

#include "loader/resolve.h"

[[nodiscard]] bool wait_for_import(struct image *image, const struct macho_import *import,
                                   uint64_t place);

void retry_waiting_imports();
void forget_waiting_imports_of_dying_images();
