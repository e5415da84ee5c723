# complex.h. On arm64, Darwin's long double is a double.
cabs  forward
cabsf  forward
cabsl  forward  @x86_64
cabsl  forward  cabs  @arm64
cacos  forward
cacosf  forward
cacosl  forward  @x86_64
cacosl  forward  cacos  @arm64
cacosh  forward
cacoshf  forward
cacoshl  forward  @x86_64
cacoshl  forward  cacosh  @arm64
carg  forward
cargf  forward
cargl  forward  @x86_64
cargl  forward  carg  @arm64
casin  forward
casinf  forward
casinl  forward  @x86_64
casinl  forward  casin  @arm64
casinh  forward
casinhf  forward
casinhl  forward  @x86_64
casinhl  forward  casinh  @arm64
catan  forward
catanf  forward
catanl  forward  @x86_64
catanl  forward  catan  @arm64
catanh  forward
catanhf  forward
catanhl  forward  @x86_64
catanhl  forward  catanh  @arm64
ccos  forward
ccosf  forward
ccosl  forward  @x86_64
ccosl  forward  ccos  @arm64
ccosh  forward
ccoshf  forward
ccoshl  forward  @x86_64
ccoshl  forward  ccosh  @arm64
cexp  forward
cexpf  forward
cexpl  forward  @x86_64
cexpl  forward  cexp  @arm64
cimag  forward
cimagf  forward
cimagl  forward  @x86_64
cimagl  forward  cimag  @arm64
clog  forward
clogf  forward
clogl  forward  @x86_64
clogl  forward  clog  @arm64
conj  forward
conjf  forward
conjl  forward  @x86_64
conjl  forward  conj  @arm64
cpow  forward
cpowf  forward
cpowl  forward  @x86_64
cpowl  forward  cpow  @arm64
cproj  forward
cprojf  forward
cprojl  forward  @x86_64
cprojl  forward  cproj  @arm64
creal  forward
crealf  forward
creall  forward  @x86_64
creall  forward  creal  @arm64
csin  forward
csinf  forward
csinl  forward  @x86_64
csinl  forward  csin  @arm64
csinh  forward
csinhf  forward
csinhl  forward  @x86_64
csinhl  forward  csinh  @arm64
csqrt  forward
csqrtf  forward
csqrtl  forward  @x86_64
csqrtl  forward  csqrt  @arm64
ctan  forward
ctanf  forward
ctanl  forward  @x86_64
ctanl  forward  ctan  @arm64
ctanh  forward
ctanhf  forward
ctanhl  forward  @x86_64
ctanhl  forward  ctanh  @arm64
