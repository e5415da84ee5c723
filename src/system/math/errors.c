// Darwin's libm reports errors only as floating-point exceptions.
#include <math.h>

// What the host's libm sets in place of errno; see build.cmake.
thread_local int discarded_math_errno;

// The host keeps its ldexp and scalbn in libc, where they reach the real errno.
double darwin_ldexp(double value, int exponent) { return scalbln(value, exponent); }
float darwin_ldexpf(float value, int exponent) { return scalblnf(value, exponent); }
long double darwin_ldexpl(long double value, int exponent) { return scalblnl(value, exponent); }
