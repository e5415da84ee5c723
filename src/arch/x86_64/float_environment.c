// The x87 and SSE units each have their own rounding mode, masks and flags.
#include "arch/float_environment.h"

#include <fenv.h>
#include <xmmintrin.h>

enum { DEFAULT_CONTROL = 0x37f, DENORMALS_ARE_ZERO = 0x40 };

const struct darwin_fenv_t darwin__FE_DFL_ENV = {DEFAULT_CONTROL, 0, _MM_MASK_MASK};
const struct darwin_fenv_t darwin__FE_DFL_DISABLE_DENORMS_ENV = {
    DEFAULT_CONTROL, 0, _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO};

int darwin_fegetenv(struct darwin_fenv_t *environment) {
    *environment = (struct darwin_fenv_t){.__mxcsr = _mm_getcsr()};
    __asm__ volatile("fnstcw %0; fnstsw %1"
                     : "=m"(environment->__control), "=m"(environment->__status));
    return 0;
}

int darwin_fesetenv(const struct darwin_fenv_t *environment) {
    fenv_t host;
    fegetenv(&host);
    host.__control_word = environment->__control;
    host.__status_word = environment->__status;
    host.__mxcsr = environment->__mxcsr;
    return fesetenv(&host);
}

int arch_float_flags() {
    struct darwin_fenv_t now;
    darwin_fegetenv(&now);
    return (now.__status | now.__mxcsr) & DARWIN_FE_ALL_EXCEPT;
}

void arch_change_float_flags(int cleared, int set) {
    struct darwin_fenv_t now;
    darwin_fegetenv(&now);
    if (now.__status & cleared) {
        now.__status &= ~cleared;
        darwin_fesetenv(&now);
    }
    _mm_setcsr((now.__mxcsr & ~cleared) | set);
}

void arch_mask_float_traps(struct darwin_fenv_t *environment) {
    environment->__control |= DARWIN_FE_ALL_EXCEPT;
    environment->__mxcsr |= _MM_MASK_MASK;
}
