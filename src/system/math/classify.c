// What math.h's macros call, for each floating type.
#include "arch/arch.h"
#include "system/math/abi.h"

#include <math.h>

#define DEFINE_CLASSIFIERS(type, suffix) \
    int darwin___fpclassify##suffix(type x) { \
        return __builtin_fpclassify(DARWIN_FP_NAN, DARWIN_FP_INFINITE, DARWIN_FP_NORMAL, \
                                    DARWIN_FP_SUBNORMAL, DARWIN_FP_ZERO, x); \
    } \
    int darwin___isfinite##suffix(type x) { return isfinite(x) != 0; } \
    int darwin___isinf##suffix(type x) { return isinf(x) != 0; } \
    int darwin___isnan##suffix(type x) { return isnan(x) != 0; } \
    int darwin___isnormal##suffix(type x) { return isnormal(x) != 0; } \
    int darwin___signbit##suffix(type x) { return signbit(x) != 0; }

DEFINE_CLASSIFIERS(float, f)
DEFINE_CLASSIFIERS(double, d)
DEFINE_CLASSIFIERS(darwin_long_double, l)

int darwin___math_errhandling() { return DARWIN_MATH_ERREXCEPT; }

// The host's answers for zero and NaN vary with the processor.
int darwin_ilogb(double x) { return x == 0 || isnan(x) ? DARWIN_FP_ILOGBNAN : ilogb(x); }
int darwin_ilogbf(float x) { return darwin_ilogb(x); }

int darwin_ilogbl(darwin_long_double x) {
    return x == 0 || isnan(x) ? DARWIN_FP_ILOGBNAN : ilogbl(x);
}

float darwin_nexttowardf(float from, darwin_long_double to) { return nexttowardf(from, to); }

// What INFINITY and NAN were for compilers without built-ins.
float darwin___inff() { return INFINITY; }
double darwin___inf() { return INFINITY; }
darwin_long_double darwin___infl() { return INFINITY; }
float darwin___nan() { return NAN; }
