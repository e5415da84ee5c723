// Numbers as digits.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Writes backwards from `end`, and nothing for 0. Inlined, so that it divides by a constant.
static inline char *write_digits(char *end, uint64_t value, unsigned base, const char *alphabet) {
    for (; value; value /= base)
        *--end = alphabet[value % base];
    return end;
}

static inline char *write_decimal(char *end, uint64_t value) {
    return write_digits(end, value, 10, "0123456789");
}

enum { SHORT_REAL_SIZE = 32 };

// Writes what %f or %g gives, as a string, if integer arithmetic can find that exactly and there is
// no exponent. Returns the length, or 0. A negative precision is none.
size_t write_short_real(char out[SHORT_REAL_SIZE], double value, char letter, int precision);
