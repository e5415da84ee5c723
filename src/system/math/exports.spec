# math.h. On arm64, Darwin's long double is a double.
acos  forward
acosf  forward
acosl  forward  @x86_64
acosl  forward  acos  @arm64
acosh  forward
acoshf  forward
acoshl  forward  @x86_64
acoshl  forward  acosh  @arm64
asin  forward
asinf  forward
asinl  forward  @x86_64
asinl  forward  asin  @arm64
asinh  forward
asinhf  forward
asinhl  forward  @x86_64
asinhl  forward  asinh  @arm64
atan  forward
atanf  forward
atanl  forward  @x86_64
atanl  forward  atan  @arm64
atan2  forward
atan2f  forward
atan2l  forward  @x86_64
atan2l  forward  atan2  @arm64
atanh  forward
atanhf  forward
atanhl  forward  @x86_64
atanhl  forward  atanh  @arm64
cbrt  forward
cbrtf  forward
cbrtl  forward  @x86_64
cbrtl  forward  cbrt  @arm64
ceil  forward
ceilf  forward
ceill  forward  @x86_64
ceill  forward  ceil  @arm64
copysign  forward
copysignf  forward
copysignl  forward  @x86_64
copysignl  forward  copysign  @arm64
cos  forward
cosf  forward
cosl  forward  @x86_64
cosl  forward  cos  @arm64
cosh  forward
coshf  forward
coshl  forward  @x86_64
coshl  forward  cosh  @arm64
erf  forward
erff  forward
erfl  forward  @x86_64
erfl  forward  erf  @arm64
erfc  forward
erfcf  forward
erfcl  forward  @x86_64
erfcl  forward  erfc  @arm64
exp  forward
expf  forward
expl  forward  @x86_64
expl  forward  exp  @arm64
exp2  forward
exp2f  forward
exp2l  forward  @x86_64
exp2l  forward  exp2  @arm64
expm1  forward
expm1f  forward
expm1l  forward  @x86_64
expm1l  forward  expm1  @arm64
fabs  forward
fabsf  forward
fabsl  forward  @x86_64
fabsl  forward  fabs  @arm64
fdim  forward
fdimf  forward
fdiml  forward  @x86_64
fdiml  forward  fdim  @arm64
floor  forward
floorf  forward
floorl  forward  @x86_64
floorl  forward  floor  @arm64
fma  forward
fmaf  forward
fmal  forward  @x86_64
fmal  forward  fma  @arm64
fmax  forward
fmaxf  forward
fmaxl  forward  @x86_64
fmaxl  forward  fmax  @arm64
fmin  forward
fminf  forward
fminl  forward  @x86_64
fminl  forward  fmin  @arm64
fmod  forward
fmodf  forward
fmodl  forward  @x86_64
fmodl  forward  fmod  @arm64
frexp  forward
frexpf  forward
frexpl  forward  @x86_64
frexpl  forward  frexp  @arm64
hypot  forward
hypotf  forward
hypotl  forward  @x86_64
hypotl  forward  hypot  @arm64
ldexp  wrap
ldexpf  wrap
ldexpl  wrap  @x86_64
ldexpl  wrap  darwin_ldexp  @arm64
lgamma  forward
lgammaf  forward
lgammal  forward  @x86_64
lgammal  forward  lgamma  @arm64
llrint  forward
llrintf  forward
llrintl  forward  @x86_64
llrintl  forward  llrint  @arm64
llround  forward
llroundf  forward
llroundl  forward  @x86_64
llroundl  forward  llround  @arm64
log  forward
logf  forward
logl  forward  @x86_64
logl  forward  log  @arm64
log10  forward
log10f  forward
log10l  forward  @x86_64
log10l  forward  log10  @arm64
log1p  forward
log1pf  forward
log1pl  forward  @x86_64
log1pl  forward  log1p  @arm64
log2  forward
log2f  forward
log2l  forward  @x86_64
log2l  forward  log2  @arm64
logb  forward
logbf  forward
logbl  forward  @x86_64
logbl  forward  logb  @arm64
lrint  forward
lrintf  forward
lrintl  forward  @x86_64
lrintl  forward  lrint  @arm64
lround  forward
lroundf  forward
lroundl  forward  @x86_64
lroundl  forward  lround  @arm64
modf  forward
modff  forward
modfl  forward  @x86_64
modfl  forward  modf  @arm64
nan  forward
nanf  forward
nanl  forward  @x86_64
nanl  forward  nan  @arm64
nearbyint  forward
nearbyintf  forward
nearbyintl  forward  @x86_64
nearbyintl  forward  nearbyint  @arm64
nextafter  forward
nextafterf  forward
nextafterl  forward  @x86_64
nextafterl  forward  nextafter  @arm64
pow  forward
powf  forward
powl  forward  @x86_64
powl  forward  pow  @arm64
remainder  forward
remainderf  forward
remainderl  forward  @x86_64
remainderl  forward  remainder  @arm64
remquo  forward
remquof  forward
remquol  forward  @x86_64
remquol  forward  remquo  @arm64
rint  forward
rintf  forward
rintl  forward  @x86_64
rintl  forward  rint  @arm64
round  forward
roundf  forward
roundl  forward  @x86_64
roundl  forward  round  @arm64
scalbln  forward
scalblnf  forward
scalblnl  forward  @x86_64
scalblnl  forward  scalbln  @arm64
scalbn  wrap  darwin_ldexp
scalbnf  wrap  darwin_ldexpf
scalbnl  wrap  darwin_ldexpl  @x86_64
scalbnl  wrap  darwin_ldexp  @arm64
sin  forward
sinf  forward
sinl  forward  @x86_64
sinl  forward  sin  @arm64
sinh  forward
sinhf  forward
sinhl  forward  @x86_64
sinhl  forward  sinh  @arm64
sqrt  forward
sqrtf  forward
sqrtl  forward  @x86_64
sqrtl  forward  sqrt  @arm64
tan  forward
tanf  forward
tanl  forward  @x86_64
tanl  forward  tan  @arm64
tanh  forward
tanhf  forward
tanhl  forward  @x86_64
tanhl  forward  tanh  @arm64
tgamma  forward
tgammaf  forward
tgammal  forward  @x86_64
tgammal  forward  tgamma  @arm64
trunc  forward
truncf  forward
truncl  forward  @x86_64
truncl  forward  trunc  @arm64
lgamma_r  forward
lgammaf_r  forward
lgammal_r  forward  @x86_64
lgammal_r  forward  lgamma_r  @arm64
nexttoward  forward  @x86_64
nexttoward  forward  nextafter  @arm64
nexttowardl  forward  @x86_64
nexttowardl  forward  nextafter  @arm64
signgam  data  signgam
__exp10  wrap
__exp10f  forward  exp10f
__sincos  forward  sincos
__sincosf  forward  sincosf
j0  forward
j1  forward
jn  forward
y0  forward
y1  forward
yn  forward
scalb  forward
drem  forward  @x86_64
finite  forward  @x86_64
significand  forward  @x86_64
gamma  forward  tgamma  @x86_64
rinttol  forward  lrint  @x86_64
roundtol  forward  lround  @x86_64
ilogb  wrap
ilogbf  wrap
ilogbl  wrap
nexttowardf  wrap
__sincos_stret  wrap
__sincosf_stret  wrap
__sincospi_stret  wrap
__sincospif_stret  wrap
__sincospi  wrap
__sincospif  wrap
__sinpi  wrap
__sinpif  wrap
__cospi  wrap
__cospif  wrap
__tanpi  wrap
__tanpif  wrap
__math_errhandling  wrap

# Classes of number
__inff  wrap  @x86_64
__inf  wrap  @x86_64
__infl  wrap  @x86_64
__nan  wrap  @x86_64
__fpclassifyf  wrap
__fpclassifyd  wrap
__fpclassifyl  wrap
__isfinitef  wrap
__isfinited  wrap
__isfinitel  wrap
__isinff  wrap
__isinfd  wrap
__isinfl  wrap
__isnanf  wrap
__isnand  wrap
__isnanl  wrap
__isnormalf  wrap
__isnormald  wrap
__isnormall  wrap
__signbitf  wrap
__signbitd  wrap
__signbitl  wrap
__inline_isfinitef  wrap  darwin___isfinitef
__inline_isfinited  wrap  darwin___isfinited
__inline_isfinitel  wrap  darwin___isfinitel
__inline_isinff  wrap  darwin___isinff
__inline_isinfd  wrap  darwin___isinfd
__inline_isinfl  wrap  darwin___isinfl
__inline_isnanf  wrap  darwin___isnanf
__inline_isnand  wrap  darwin___isnand
__inline_isnanl  wrap  darwin___isnanl
__inline_isnormalf  wrap  darwin___isnormalf
__inline_isnormald  wrap  darwin___isnormald
__inline_isnormall  wrap  darwin___isnormall
__inline_signbitf  wrap  darwin___signbitf
__inline_signbitd  wrap  darwin___signbitd
__inline_signbitl  wrap  darwin___signbitl
__fpclassify  wrap  darwin___fpclassifyl  @x86_64
__isfinite  wrap  darwin___isfinitel  @x86_64
__isinf  wrap  darwin___isinfl  @x86_64
__isnan  wrap  darwin___isnanl  @x86_64
__isnormal  wrap  darwin___isnormall  @x86_64
__signbit  wrap  darwin___signbitl  @x86_64
isinf  wrap  darwin___isinfd
isnan  wrap  darwin___isnand

# fenv.h
fegetround  forward
fesetround  forward
fetestexcept  wrap
feclearexcept  wrap
feraiseexcept  wrap
feholdexcept  wrap
fegetexceptflag  wrap
fesetexceptflag  wrap
fegetenv  wrap
fesetenv  wrap
feupdateenv  wrap
__fegetfltrounds  wrap
_FE_DFL_ENV  data
_FE_DFL_DISABLE_DENORMS_ENV  data  @arm64
_FE_DFL_DISABLE_SSE_DENORMS_ENV  data  darwin__FE_DFL_DISABLE_DENORMS_ENV  @x86_64

# _Float16
__ceilf16  wrap
__copysignf16  wrap
__fabsf16  wrap
__floorf16  wrap
__fmaf16  wrap
__fmaxf16  wrap
__fminf16  wrap
__hypotf16  wrap
__nextafterf16  wrap
__rintf16  wrap
__roundf16  wrap
__sqrtf16  wrap
__truncf16  wrap
