#include "arch/float_environment.h"

enum { FLUSH_TO_ZERO = 1 << 24, TRAP_SHIFT = 8 };

const struct darwin_fenv_t darwin__FE_DFL_ENV = {0, 0};
const struct darwin_fenv_t darwin__FE_DFL_DISABLE_DENORMS_ENV = {0, FLUSH_TO_ZERO};

int darwin_fegetenv(struct darwin_fenv_t *environment) {
    __asm__ volatile("mrs %0, fpsr; mrs %1, fpcr"
                     : "=r"(environment->__fpsr), "=r"(environment->__fpcr));
    return 0;
}

int darwin_fesetenv(const struct darwin_fenv_t *environment) {
    __asm__ volatile("msr fpsr, %0; msr fpcr, %1" ::"r"(environment->__fpsr),
                     "r"(environment->__fpcr));
    return 0;
}

int arch_float_flags() {
    struct darwin_fenv_t now;
    darwin_fegetenv(&now);
    return now.__fpsr & DARWIN_FE_ALL_EXCEPT;
}

void arch_change_float_flags(int cleared, int set) {
    struct darwin_fenv_t now;
    darwin_fegetenv(&now);
    now.__fpsr = (now.__fpsr & ~cleared) | set;
    darwin_fesetenv(&now);
}

void arch_mask_float_traps(struct darwin_fenv_t *environment) {
    environment->__fpcr &= ~(DARWIN_FE_ALL_EXCEPT << TRAP_SHIFT);
}
