// flags: -fno-builtin -ffp-model=strict -mmacos-version-min=15
#include "check.h"

#include <complex.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <simd/math.h>

static volatile double zero, one = 1, three = 3, smallest_normal = DBL_MIN;

static void widths() {
    CHECK(powl(2, 10) == 1024 && powf(2, 0.5f) == sqrtf(2) && fmal(2, 3, 4) == 10);
    CHECK(nextafterl(1, 2) == 1 + LDBL_EPSILON && nexttowardf(1, 2) == 1 + FLT_EPSILON);
    long double whole;
    CHECK(modfl(2.5, &whole) == 0.5 && whole == 2);
    CHECK(csqrtl(-4) == 2 * I && cabsf(3 + 4 * I) == 5);
    volatile double complex left = 1 + 2 * I, right = 3 + 4 * I;
    CHECK(left * right == -5 + 10 * I);
    CHECK(lgamma(-0.5) > 0 && signgam == -1);
}

static void classes() {
#ifdef __x86_64__
    CHECK(__inff() == INFINITY && __inf() == INFINITY && __infl() == INFINITY && isnan(__nan()));
#endif
    CHECK(fpclassify(zero) == FP_ZERO && fpclassify(1.0f) == FP_NORMAL);
    CHECK(fpclassify(LDBL_MIN / 2) == FP_SUBNORMAL && fpclassify(nan("")) == FP_NAN);
    CHECK(fpclassify(HUGE_VALL) == FP_INFINITE);
    CHECK(ilogb(0) == FP_ILOGB0 && ilogbf(NAN) == FP_ILOGBNAN && ilogbl(8) == 3);
    CHECK_EQUAL(math_errhandling, MATH_ERREXCEPT);
}

static void own_entry_points() {
    struct __double2 pair = __sincos_stret(1);
    struct __float2 floats = __sincosf_stret(1);
    CHECK(pair.__sinval == sin(1) && pair.__cosval == cos(1) && floats.__cosval == cosf(1));
    CHECK(__exp10(3) == 1000 && __exp10f(2) == 100);
    CHECK(__sinpi(1e15 + 0.5) == 1 && __cospi(3) == -1 && __cospif(0.5f) == 0);
    CHECK(__sinpi(-1) == 0 && signbit(__sinpi(-1)) && !signbit(__sinpi(1)));
    CHECK(__tanpi(0.5) == INFINITY && __tanpi(1.5) == -INFINITY && isnan(__sinpi(INFINITY)));
    CHECK(__tanpi(0.25) == 1 && __tanpi(-0.75) == 1);
    for (int i = -40; i < 40; i++)
        CHECK(fabs(__sinpi(i / 7.0) - sin(M_PI * i / 7)) < 1e-14);
}

static void environment() {
    fenv_t saved;
    fexcept_t flags;
    feclearexcept(FE_ALL_EXCEPT);
    volatile double result = one / zero;
    CHECK_EQUAL(fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO);
    fegetexceptflag(&flags, FE_ALL_EXCEPT);
    feholdexcept(&saved);
    CHECK_EQUAL(fetestexcept(FE_ALL_EXCEPT), 0);

    CHECK_EQUAL(fesetround(FE_UPWARD), 0);
    result = one / three;
    CHECK(FLT_ROUNDS == 2 && rint(0.1) == 1 && rintl(0.1) == 1);
    feupdateenv(&saved);
    CHECK_EQUAL(fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO | FE_INEXACT);
    CHECK(fegetround() == FE_TONEAREST && result > one / three);
    fesetexceptflag(&flags, FE_ALL_EXCEPT);
    feraiseexcept(FE_INVALID);
    CHECK_EQUAL(fetestexcept(FE_ALL_EXCEPT), FE_DIVBYZERO | FE_INVALID);

#ifdef __arm64__
    fesetenv(FE_DFL_DISABLE_DENORMS_ENV);
#else
    fesetenv(FE_DFL_DISABLE_SSE_DENORMS_ENV);
#endif
    result = smallest_normal / three;
    fesetenv(FE_DFL_ENV);
    CHECK(result == 0 && smallest_normal / three > 0);
}

float __extendhfsf2(unsigned short half);
unsigned short __truncsfhf2(float value);

static void compiler_helpers() {
    volatile __int128 big = (__int128)1 << 100, divisor = -(1L << 40);
    CHECK(big / divisor == -(1L << 60) && (big + 5) % divisor == 5 && (double)big == 0x1p100);
    for (unsigned half = 0; half <= 0x7c00; half++)
        CHECK_EQUAL(__truncsfhf2(-__extendhfsf2(half)), half | 0x8000);
    CHECK(__extendhfsf2(0x3c00) == 1 && __extendhfsf2(1) == 0x1p-24);
    CHECK(__truncsfhf2(2049) == 0x6800 && __truncsfhf2(65520) == 0x7c00);
}

static void other_shapes() {
    CHECK(__sqrtf16(6.25) == 2.5 && __fmaf16(2, 3, -7) == -1 && __floorf16(-0.5) == -1);
    CHECK(__nextafterf16(1, 2) == 1 + 0x1p-10 && __nextafterf16(0, -1) == -0x1p-24);
    simd_float4 powers = _simd_pow_f4((simd_float4){1, 2, 3, 4}, (simd_float4){4, 3, 2, 1});
    CHECK(powers.x == 1 && powers.y == 8 && powers.z == 9 && powers.w == 4);
    simd_double2 sines, cosines;
    _simd_sincospi_d2((simd_double2){0.5, 1}, &sines, &cosines);
    CHECK(sines.x == 1 && cosines.y == -1);
}

int main() {
    other_shapes();
    widths();
    classes();
    own_entry_points();
    environment();
    compiler_helpers();
}
