// The processor's floating-point control and status registers.
#pragma once

#include "fenv_abi.h"

int darwin_fegetenv(struct darwin_fenv_t *environment);
int darwin_fesetenv(const struct darwin_fenv_t *environment);

// The exception flags, as Darwin's FE_ bits. These include one for denormals that the host hides.
int arch_float_flags();
void arch_change_float_flags(int cleared, int set);

// Makes every exception quiet.
void arch_mask_float_traps(struct darwin_fenv_t *environment);
