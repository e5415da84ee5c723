// One image's own exports, whether it is built in or has a trie or a symbol table.
#pragma once

#include "loader/image.h"

bool image_find_export(const struct image *image, const char *name, size_t length,
                       struct macho_export *found);

[[nodiscard]] bool image_visit_exports(const struct image *image, macho_export_visitor *visit,
                                       void *visitor_context);

// Quicker, for whoever needs no names.
[[nodiscard]] bool image_visit_export_hashes(const struct image *image,
                                             hashed_export_visitor *visit, void *visitor_context);
