// The values are those of <mach/i386/thread_status.h> and <mach/i386/exception.h>.
#include "arch/mach_state.h"

enum {
    THREAD_STATE64 = 4,
    FLOAT_STATE64,
    EXCEPTION_STATE64,
    THREAD_STATE,
    FLOAT_STATE,
    EXCEPTION_STATE,
};

const struct state_flavor arch_state_flavors[] = {
    {THREAD_STATE64, 0, STATE_PART(general)},
    {FLOAT_STATE64, 0, STATE_PART(floating)},
    {EXCEPTION_STATE64, 0, STATE_PART(exception)},
    {THREAD_STATE, THREAD_STATE64, STATE_PART(general)},
    {FLOAT_STATE, FLOAT_STATE64, STATE_PART(floating)},
    {EXCEPTION_STATE, EXCEPTION_STATE64, STATE_PART(exception)},
    {},
};

const int arch_task_basic_info_flavor = 5;

// The first code for each of the processor's traps, but for a page fault.
static const uint8_t code_of_trap[] = {
    [0] = 1,   // EXC_I386_DIV
    [1] = 1,   // EXC_I386_SGL
    [3] = 2,   // EXC_I386_BPT
    [6] = 1,   // EXC_I386_INVOP
    [13] = 13, // EXC_I386_GPFLT
    [16] = 5,  // EXC_I386_EXTERR
    [19] = 8,  // EXC_I386_SSEEXTERR
};

void arch_exception_codes(enum mach_exception, const struct darwin_mcontext *registers,
                          int64_t codes[2]) {
    unsigned trap = registers->exception.trap_number;
    if (trap < sizeof code_of_trap && code_of_trap[trap])
        codes[0] = code_of_trap[trap];
}
