// A thread's registers in Darwin's layout, and the ways in and out of it.
#pragma once

#include "mcontext.h"

#include <stddef.h>
#include <ucontext.h>

void arch_registers_from_host(const ucontext_t *host, struct darwin_mcontext *registers);
void arch_registers_to_host(const struct darwin_mcontext *registers, ucontext_t *host);

// Where the return address is while a function has yet to run its first instruction.
const uint64_t *arch_return_address_on_entry(const struct darwin_mcontext *registers);

// Makes `registers` call function(arguments...) on the given stack, and then finish(link).
struct context_call {
    void *function;
    int argument_count;
    const long *arguments;
    void (*finish)(void *link);
    void *link;
};
void arch_prepare_call(struct darwin_mcontext *registers, void *stack_top,
                       const struct context_call *call);

// Saves the registers that a call preserves, as they will be when this one has returned.
void arch_capture_registers(struct darwin_mcontext *registers);

// Loads those, and the ones that carry arguments. The call that saved them returns 0.
[[noreturn]] void arch_resume(const struct darwin_mcontext *registers);

// Returns `value` from the setjmp that saved these.
[[noreturn]] void arch_long_jump(const struct jump_registers *registers, int value);

// Tells the processor where this thread's slots are, if it has a register for that.
void arch_set_thread_slots(void **slots);
