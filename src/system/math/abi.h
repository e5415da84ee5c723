// Darwin's classes of floating-point number.
// sdk: math.h fenv.h
#pragma once

#include <stdint.h>

enum {
    DARWIN_FP_NAN = 1,
    DARWIN_FP_INFINITE = 2,
    DARWIN_FP_ZERO = 3,
    DARWIN_FP_NORMAL = 4,
    DARWIN_FP_SUBNORMAL = 5,
};

enum { DARWIN_FP_ILOGBNAN = INT32_MIN, DARWIN_MATH_ERREXCEPT = 2 };

typedef uint16_t darwin_fexcept_t;
