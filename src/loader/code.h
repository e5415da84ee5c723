// Where an image's instructions are.
#pragma once

#include "loader/image.h"

// The bounds count from the header.
typedef bool code_visitor(const struct image *image, uint64_t start, uint64_t end);

// Visits each stretch that the file declares as code and really holds, and stops at a failure.
[[nodiscard]] bool visit_code(const struct image *image, code_visitor *visit);
