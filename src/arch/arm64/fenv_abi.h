// Darwin's floating-point environment.
// sdk: fenv.h
#pragma once

#include <stdint.h>

struct darwin_fenv_t {
    uint64_t __fpsr, __fpcr;
};

enum { DARWIN_FE_ALL_EXCEPT = 0x9f };
