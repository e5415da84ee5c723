// What the thread_* calls share with each other, and with the task's and the exceptions'.
#pragma once

#include "arch/mach_state.h"
#include "system/core/errors.h"
#include "system/mach/info_abi.h"
#include "system/mach/mach.h"

// A thread that has ended leaves a dead name.
static inline darwin_kern_return_t result_of_thread_call(int thread_error) {
    if (thread_error == DARWIN_ESRCH)
        return DARWIN_MACH_SEND_INVALID_DEST;
    return thread_error ? DARWIN_KERN_FAILURE : DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_thread_suspend(darwin_mach_port_t thread);
darwin_kern_return_t darwin_thread_resume(darwin_mach_port_t thread);

// In nanoseconds.
struct processor_time {
    uint64_t user, system;
};

struct processor_time time_of_thread(pid_t host_id);

static inline struct darwin_time_value time_value_of(uint64_t nanoseconds) {
    uint64_t microseconds = nanoseconds / 1000;
    return (struct darwin_time_value){microseconds / 1000000, microseconds % 1000000};
}

// Copy one flavor of state out of the registers, or into them.
darwin_kern_return_t state_from_registers(const struct darwin_mcontext *registers, int flavor,
                                          uint32_t *state, unsigned *count);
darwin_kern_return_t state_to_registers(struct darwin_mcontext *registers, int flavor,
                                        const uint32_t *state, unsigned count);

// The registers of a thread that waits for an exception's handler, or null. Needs the kernel's
// lock.
struct darwin_mcontext *registers_at_exception(darwin_mach_port_t thread);
