// Darwin's libm raises floating-point exceptions, and leaves errno alone.
// flags: -fno-builtin
#include "check.h"

#include <fenv.h>
#include <math.h>

#define CHECK_RAISES(call, exception) \
    do { \
        feclearexcept(FE_ALL_EXCEPT); \
        errno = EBUSY; \
        volatile long double result = (call); \
        (void)result; \
        CHECK_EQUAL(errno, EBUSY); \
        CHECK(fetestexcept(exception)); \
    } while (0)

#define CHECK_EACH_SIZE(function, exception, ...) \
    do { \
        CHECK_RAISES(function(__VA_ARGS__), exception); \
        CHECK_RAISES(function##f(__VA_ARGS__), exception); \
        CHECK_RAISES(function##l(__VA_ARGS__), exception); \
    } while (0)

int main() {
    CHECK_EACH_SIZE(sqrt, FE_INVALID, -1);
    CHECK_EACH_SIZE(acos, FE_INVALID, 2);
    CHECK_EACH_SIZE(sin, FE_INVALID, INFINITY);
    CHECK_EACH_SIZE(fmod, FE_INVALID, 1, 0);
    CHECK_EACH_SIZE(log, FE_DIVBYZERO, 0);
    CHECK_EACH_SIZE(tgamma, FE_DIVBYZERO, 0);
    CHECK_EACH_SIZE(exp, FE_OVERFLOW, 1e5);
    CHECK_EACH_SIZE(pow, FE_OVERFLOW, 10, 1e5);
    CHECK_EACH_SIZE(ldexp, FE_OVERFLOW, 1, 100000);
    CHECK_EACH_SIZE(scalbn, FE_UNDERFLOW, 1, -100000);
    CHECK(ldexp(3, -1) == 1.5 && ldexpf(3, 2) == 12 && scalbnl(3, -2) == 0.75);
}
