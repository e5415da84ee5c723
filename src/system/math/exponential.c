#include "system/math/extensions.h"

#include <math.h>

// Clang turns pow(10, x) into this call, and the host's exp10 misses some exact powers of ten.
double darwin___exp10(double exponent) { return pow(10, exponent); }
