// The 128-bit forms of simd/math.h, which Clang's vectorizer can call too. They go lane by lane.
#include "system/math/extensions.h"

#include <math.h>

typedef double double2 [[gnu::vector_size(16)]];
typedef float float4 [[gnu::vector_size(16)]];

#define UNARY_WITH(name, of_double, of_float) \
    double2 darwin__simd_##name##_d2(double2 x) { \
        return (double2){of_double(x[0]), of_double(x[1])}; \
    } \
    float4 darwin__simd_##name##_f4(float4 x) { \
        return (float4){of_float(x[0]), of_float(x[1]), of_float(x[2]), of_float(x[3])}; \
    }

#define UNARY(name) UNARY_WITH(name, name, name##f)

#define BINARY(name) \
    double2 darwin__simd_##name##_d2(double2 x, double2 y) { \
        return (double2){name(x[0], y[0]), name(x[1], y[1])}; \
    } \
    float4 darwin__simd_##name##_f4(float4 x, float4 y) { \
        return (float4){name##f(x[0], y[0]), name##f(x[1], y[1]), name##f(x[2], y[2]), \
                        name##f(x[3], y[3])}; \
    }

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cbrt)
UNARY(cos)
UNARY(cosh)
UNARY(erf)
UNARY(erfc)
UNARY(exp)
UNARY(exp2)
UNARY(expm1)
UNARY(lgamma)
UNARY(log)
UNARY(log10)
UNARY(log1p)
UNARY(log2)
UNARY(round)
UNARY(sin)
UNARY(sinh)
UNARY(tan)
UNARY(tanh)
UNARY(tgamma)
UNARY_WITH(cospi, darwin___cospi, darwin___cospi)
UNARY_WITH(sinpi, darwin___sinpi, darwin___sinpi)
UNARY_WITH(tanpi, darwin___tanpi, darwin___tanpi)
UNARY_WITH(exp10, darwin___exp10, darwin___exp10)
BINARY(atan2)
BINARY(fmod)
BINARY(hypot)
BINARY(nextafter)
BINARY(pow)
BINARY(remainder)

double2 darwin__simd_fma_d2(double2 x, double2 y, double2 z) {
    return (double2){fma(x[0], y[0], z[0]), fma(x[1], y[1], z[1])};
}

float4 darwin__simd_fma_f4(float4 x, float4 y, float4 z) {
    for (int lane = 0; lane < 4; lane++)
        x[lane] = fmaf(x[lane], y[lane], z[lane]);
    return x;
}

#define SINE_AND_COSINE(name, shape, type, sine, cosine) \
    void darwin__simd_##name##_##shape(type x, typeof(x) *sines, typeof(x) *cosines) { \
        *sines = darwin__simd_##sine##_##shape(x); \
        *cosines = darwin__simd_##cosine##_##shape(x); \
    }

SINE_AND_COSINE(sincos, d2, double2, sin, cos)
SINE_AND_COSINE(sincos, f4, float4, sin, cos)
SINE_AND_COSINE(sincospi, d2, double2, sinpi, cospi)
SINE_AND_COSINE(sincospi, f4, float4, sinpi, cospi)
