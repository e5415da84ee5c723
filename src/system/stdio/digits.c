// The host's printf works in numbers of any length, which takes most of the time of a usual call.
#include "system/stdio/digits.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <string.h>

typedef unsigned __int128 uint128_t;

// Ten to the power of MOST_DIGITS fits in 64 bits. A significand times ten to the power of
// MOST_DECIMALS fits in 128.
enum { DEFAULT_PRECISION = 6, MOST_DIGITS = 19, MOST_DECIMALS = 22 };

// The number digits / 10^decimals.
struct decimal {
    uint64_t digits;
    int decimals;
};

static uint128_t power_of_ten(int exponent) {
    uint128_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

// A tie goes to the even digit. False if the numbers do not fit.
static bool round_to_decimals(double magnitude, int decimals, struct decimal *out) {
    int exponent;
    uint64_t significand = frexp(magnitude, &exponent) * (UINT64_C(1) << DBL_MANT_DIG);
    int fraction_bits = DBL_MANT_DIG - exponent;
    if (decimals > MOST_DECIMALS || fraction_bits <= 0 || fraction_bits >= 128)
        return false;
    uint128_t scaled = significand * power_of_ten(decimals), digits = scaled >> fraction_bits;
    uint128_t rest = scaled - (digits << fraction_bits), half = (uint128_t)1 << (fraction_bits - 1);
    digits += rest > half || (rest == half && digits % 2);
    *out = (struct decimal){digits, decimals};
    return digits <= UINT64_MAX;
}

// Keeps that many significant digits, less the fraction's last zeros. False if %g needs an
// exponent.
static bool round_to_significant(double magnitude, int count, struct decimal *out) {
    enum { MOST_LEADING_ZEROS = 3 };
    if (count > MOST_DIGITS || magnitude < 1e-4 || magnitude >= 0x1p53)
        return false;
    uint64_t limit = power_of_ten(count);
    int decimals = magnitude < 1 ? count + MOST_LEADING_ZEROS : count;
    for (uint64_t whole = magnitude; whole > 0; whole /= 10)
        decimals--;
    while (decimals >= 0 && (!round_to_decimals(magnitude, decimals, out) || out->digits >= limit))
        decimals--;
    if (decimals < 0)
        return false;
    for (; out->decimals > 0 && out->digits % 10 == 0; out->decimals--)
        out->digits /= 10;
    return true;
}

static size_t write_with_point(char *out, struct decimal number, bool is_negative) {
    char buffer[SHORT_REAL_SIZE], *end = buffer + sizeof buffer, *start = end;
    for (int i = 0; i < number.decimals; i++, number.digits /= 10)
        *--start = '0' + number.digits % 10;
    if (number.decimals > 0)
        *--start = '.';
    if (number.digits == 0)
        *--start = '0';
    start = write_decimal(start, number.digits);
    if (is_negative)
        *--start = '-';
    *(char *)mempcpy(out, start, end - start) = '\0';
    return end - start;
}

size_t write_short_real(char out[SHORT_REAL_SIZE], double value, char letter, int precision) {
    if (!isfinite(value) || fegetround() != FE_TONEAREST)
        return 0;
    if (precision < 0)
        precision = DEFAULT_PRECISION;
    struct decimal number;
    bool is_found = false;
    if (letter == 'f' || letter == 'F')
        is_found = round_to_decimals(fabs(value), precision, &number);
    else if (letter == 'g' || letter == 'G')
        is_found = round_to_significant(fabs(value), precision ? precision : 1, &number);
    return is_found ? write_with_point(out, number, signbit(value)) : 0;
}
