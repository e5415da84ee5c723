// fenv.h. The rounding modes and the five standard exceptions have the host's values.
#include "arch/float_environment.h"
#include "system/math/abi.h"

#include <fenv.h>

int darwin_fetestexcept(int wanted) { return arch_float_flags() & wanted; }

int darwin_fegetexceptflag(darwin_fexcept_t *flags, int wanted) {
    *flags = darwin_fetestexcept(wanted);
    return 0;
}

int darwin_fesetexceptflag(const darwin_fexcept_t *flags, int changed) {
    changed &= DARWIN_FE_ALL_EXCEPT;
    arch_change_float_flags(changed, *flags & changed);
    return 0;
}

int darwin_feclearexcept(int cleared) {
    return darwin_fesetexceptflag(&(darwin_fexcept_t){}, cleared);
}

int darwin_feraiseexcept(int raised) {
    arch_change_float_flags(0, raised & DARWIN_FE_ALL_EXCEPT);
    return feraiseexcept(raised & FE_ALL_EXCEPT); // traps, if the program asked for that
}

int darwin_feholdexcept(struct darwin_fenv_t *saved) {
    darwin_fegetenv(saved);
    struct darwin_fenv_t quiet = *saved;
    arch_mask_float_traps(&quiet);
    darwin_fesetenv(&quiet);
    return darwin_feclearexcept(DARWIN_FE_ALL_EXCEPT);
}

int darwin_feupdateenv(const struct darwin_fenv_t *environment) {
    int raised = arch_float_flags();
    darwin_fesetenv(environment);
    return darwin_feraiseexcept(raised);
}

// FLT_ROUNDS
int darwin___fegetfltrounds() {
    static const int modes[] = {FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
    int number = 0;
    while (modes[number] != fegetround())
        number++;
    return number;
}
