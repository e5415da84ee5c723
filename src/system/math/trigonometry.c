// Darwin's own entry points, which Clang calls for a sine and a cosine of one angle.
#include "system/math/extensions.h"

#include <math.h>

struct pair {
    double sine, cosine;
};

struct float_pair {
    float sine, cosine;
};

struct pair darwin___sincos_stret(double angle) {
    struct pair result;
    sincos(angle, &result.sine, &result.cosine);
    return result;
}

struct float_pair darwin___sincosf_stret(float angle) {
    struct float_pair result;
    sincosf(angle, &result.sine, &result.cosine);
    return result;
}

// For angles of at most an eighth of a turn. The product with pi is carried to twice the precision.
static struct pair small_sincospi(double half_turns) {
    const double rest_of_pi = 0x1.1a62633145c07p-53;
    if (fabs(half_turns) == 0.25)
        return (struct pair){copysign(M_SQRT1_2, half_turns), M_SQRT1_2}; // so the tangent is 1
    double angle = half_turns * M_PI;
    double error = fma(half_turns, M_PI, -angle) + half_turns * rest_of_pi;
    struct pair near = darwin___sincos_stret(angle);
    return (struct pair){near.sine + error * near.cosine, near.cosine - error * near.sine};
}

// The reduction is exact, so whole and half numbers give exact results. IEEE 754 has their signs.
struct pair darwin___sincospi_stret(double half_turns) {
    if (!isfinite(half_turns))
        return (struct pair){half_turns * 0, half_turns * 0};
    double reduced = fmod(fabs(half_turns), 2), quadrant = round(2 * reduced);
    struct pair result = small_sincospi(reduced - quadrant / 2);
    for (int turned = 0; turned < quadrant; turned++)
        result = (struct pair){result.cosine, -result.sine};
    double sine = result.sine == 0 ? 0 : result.sine;
    return (struct pair){signbit(half_turns) ? -sine : sine,
                         result.cosine == 0 ? 0 : result.cosine};
}

struct float_pair darwin___sincospif_stret(float half_turns) {
    struct pair precise = darwin___sincospi_stret(half_turns);
    return (struct float_pair){precise.sine, precise.cosine};
}

void darwin___sincospi(double half_turns, double *sine, double *cosine) {
    struct pair result = darwin___sincospi_stret(half_turns);
    *sine = result.sine;
    *cosine = result.cosine;
}

void darwin___sincospif(float half_turns, float *sine, float *cosine) {
    struct float_pair result = darwin___sincospif_stret(half_turns);
    *sine = result.sine;
    *cosine = result.cosine;
}

double darwin___sinpi(double half_turns) { return darwin___sincospi_stret(half_turns).sine; }
double darwin___cospi(double half_turns) { return darwin___sincospi_stret(half_turns).cosine; }

double darwin___tanpi(double half_turns) {
    struct pair result = darwin___sincospi_stret(half_turns);
    return result.sine / result.cosine;
}

float darwin___sinpif(float half_turns) { return darwin___sinpi(half_turns); }
float darwin___cospif(float half_turns) { return darwin___cospi(half_turns); }
float darwin___tanpif(float half_turns) { return darwin___tanpi(half_turns); }
