// How a program asks for Mach exceptions.
// sdk: mach/mach.h
#pragma once

#include <stdint.h>

enum { DARWIN_EXC_TYPES_COUNT = 14, DARWIN_FIRST_EXCEPTION = 1 };

enum {
    DARWIN_EXCEPTION_DEFAULT = 1,
    DARWIN_EXCEPTION_STATE = 2,
    DARWIN_EXCEPTION_STATE_IDENTITY = 3,
};

constexpr uint32_t DARWIN_MACH_EXCEPTION_CODES = 0x80000000;
constexpr uint32_t DARWIN_MACH_EXCEPTION_MASK = 0xe0000000;
