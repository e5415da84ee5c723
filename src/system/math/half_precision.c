// _Float16, by its bits, since not every host compiler has the type.
#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_ONE = 0x400, // the leading digit, which is not stored
    HALF_LOWEST_EXPONENT = -24,
};

// The compiler's conversions pass the bits as an integer.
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

// math.h's functions pass them in the low half of where a float would be.
typedef float half_register;

static uint16_t bits_of(half_register half) {
    uint16_t bits;
    memcpy(&bits, &half, sizeof bits);
    return bits;
}

static half_register with_bits(uint32_t bits) {
    half_register half;
    memcpy(&half, &bits, sizeof half);
    return half;
}

static double widen(half_register half) { return darwin___extendhfsf2(bits_of(half)); }
static half_register narrow(double value) { return with_bits(darwin___truncdfhf2(value)); }

#define UNARY(name) \
    half_register darwin___##name##f16(half_register x) { return narrow(name(widen(x))); }
#define BINARY(name) \
    half_register darwin___##name##f16(half_register x, half_register y) { \
        return narrow(name(widen(x), widen(y))); \
    }

UNARY(ceil)
UNARY(fabs)
UNARY(floor)
UNARY(rint)
UNARY(round)
UNARY(sqrt)
UNARY(trunc)
BINARY(copysign)
BINARY(fmax)
BINARY(fmin)
BINARY(hypot)

half_register darwin___fmaf16(half_register x, half_register y, half_register z) {
    return narrow(fma(widen(x), widen(y), widen(z)));
}

half_register darwin___nextafterf16(half_register from, half_register to) {
    double start = widen(from), goal = widen(to);
    if (!islessgreater(start, goal))
        return isnan(start) ? from : to;
    if (start == 0)
        return with_bits((bits_of(to) & HALF_SIGN) | 1);
    return with_bits(bits_of(from) + ((start < goal) == (start > 0) ? 1 : -1));
}
