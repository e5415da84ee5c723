// Parsers return false and say why. The text does not name the file; the caller knows it.
#pragma once

struct macho_error {
    char text[320];
};

// Returns false.
[[gnu::format(printf, 2, 3)]] bool macho_fail(struct macho_error *error, const char *format, ...);
