// Parsers return false and say why. The text does not name the file; the caller knows it.
#pragma once

#include <stdbool.h>

#define MUST_CHECK __attribute__((warn_unused_result))

struct macho_error {
    char text[320];
};

// Returns false.
bool macho_fail(struct macho_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
