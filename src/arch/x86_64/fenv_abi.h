// Darwin's floating-point environment.
// sdk: fenv.h
#pragma once

#include <stdint.h>

struct darwin_fenv_t {
    uint16_t __control, __status;
    uint32_t __mxcsr;
    char __reserved[8];
};

enum { DARWIN_FE_ALL_EXCEPT = 0x3f };
