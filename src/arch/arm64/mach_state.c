// The values are those of <mach/arm/thread_status.h> and <mach/arm/exception.h>.
#include "arch/mach_state.h"

enum { UNIFIED_THREAD_STATE = 1, THREAD_STATE64 = 6, EXCEPTION_STATE64 = 7, NEON_STATE64 = 17 };

const struct state_flavor arch_state_flavors[] = {
    {THREAD_STATE64, 0, STATE_PART(general)},
    {NEON_STATE64, 0, STATE_PART(floating)},
    {EXCEPTION_STATE64, 0, STATE_PART(exception)},
    {UNIFIED_THREAD_STATE, THREAD_STATE64, STATE_PART(general)},
    {},
};

const int arch_task_basic_info_flavor = 18;

enum { EXC_ARM_UNDEFINED = 1, EXC_ARM_BREAKPOINT = 1 };

void arch_exception_codes(enum mach_exception exception, const struct darwin_mcontext *registers,
                          int64_t codes[2]) {
    if (exception == EXC_BAD_INSTRUCTION) {
        codes[0] = EXC_ARM_UNDEFINED;
        codes[1] = *(const uint32_t *)registers->general.pc;
    } else if (exception == EXC_BREAKPOINT) {
        codes[0] = EXC_ARM_BREAKPOINT;
        codes[1] = registers->general.pc;
    }
}
