// The functions that an image wants called before its code is used, and when the process ends.
#pragma once

#include "loader/image.h"

typedef void function_visitor(const struct image *image, uintptr_t function);

// Both need the image's fixups to have been applied.
void visit_initializers(const struct image *image, function_visitor *visit);
void visit_terminators(const struct image *image, function_visitor *visit);

// Each must lie in executable memory.
[[nodiscard]] bool check_initializers(const struct image *image);
