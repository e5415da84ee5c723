// Libraries that are part of mydyld itself. Each gets a small Mach-O header, so that the rest of
// the loader, and programs that walk the image list, see one more image.
#pragma once

#include "loader/image.h"

// `number` is the library's in the export index, or EXPORT_NONE for one that we lack.
struct image *image_add_built_in(const char *install_name, int number);

bool find_built_in_export(const struct image *image, const char *name, struct macho_export *found);

// It allocates nothing.
bool visit_built_in_exports(const struct image *image, macho_export_visitor *visit,
                            void *visitor_context);
