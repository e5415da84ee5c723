// The routines that Clang expects of compiler-rt and that libgcc lacks, or passes otherwise.
#include <math.h>
#include <stdint.h>

int darwin___mulosi4(int left, int right, int *overflowed) {
    *overflowed = __builtin_mul_overflow(left, right, &left);
    return left;
}

long darwin___mulodi4(long left, long right, int *overflowed) {
    *overflowed = __builtin_mul_overflow(left, right, &left);
    return left;
}

__int128 darwin___muloti4(__int128 left, __int128 right, int *overflowed) {
    *overflowed = __builtin_mul_overflow(left, right, &left);
    return left;
}

// Darwin passes a half-precision number to these as an integer.
enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_ONE = 0x400, // the leading digit, which is not stored
    HALF_LOWEST_EXPONENT = -24,
};

float darwin___extendhfsf2(uint16_t half) {
    int magnitude = half & ~HALF_SIGN, scale = magnitude < HALF_ONE ? 0 : magnitude / HALF_ONE - 1;
    float value = ldexpf(magnitude - scale * HALF_ONE, scale + HALF_LOWEST_EXPONENT);
    if (magnitude >= HALF_INFINITY)
        value = magnitude == HALF_INFINITY ? INFINITY : NAN;
    return half & HALF_SIGN ? -value : value;
}

unsigned darwin___truncdfhf2(double value) {
    unsigned sign = signbit(value) ? HALF_SIGN : 0;
    value = fabs(value);
    if (!(value < 0x1p16))
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    int scale = value < 0x1p-14 ? 0 : ilogb(value) + 14;
    // Digits that round up carry into the exponent, and from there into infinity.
    unsigned digits = roundeven(ldexp(value, -scale - HALF_LOWEST_EXPONENT));
    return sign | (scale * HALF_ONE + digits);
}

unsigned darwin___truncsfhf2(float value) { return darwin___truncdfhf2(value); }
