// How Mach names a processor's registers and faults.
#pragma once

#include "arch/registers.h"

// A flavor of thread state is a part of struct darwin_mcontext.
struct state_flavor {
    uint16_t flavor, wraps; // a generic flavor wraps the one for 64 bits
    uint16_t offset, size;
};

#define STATE_PART(part) \
    offsetof(struct darwin_mcontext, part), sizeof(((struct darwin_mcontext *)0)->part)

// Ends with an empty entry.
extern const struct state_flavor arch_state_flavors[];

// TASK_BASIC_INFO
extern const int arch_task_basic_info_flavor;

enum mach_exception { EXC_BAD_ACCESS = 1, EXC_BAD_INSTRUCTION, EXC_ARITHMETIC, EXC_BREAKPOINT = 6 };

// Adjusts an exception's two codes, which come in as for a bad access, or as zeros.
void arch_exception_codes(enum mach_exception exception, const struct darwin_mcontext *registers,
                          int64_t codes[2]);
