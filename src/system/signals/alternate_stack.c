// sigaltstack. While the program has set no stack, the host has a fallback of ours, on which a
// stack overflow can still be reported.
#include "arch/arch.h"
#include "system/signals/internal.h"

#include <setjmp.h>

static thread_local stack_t program_stack; // none if its size is 0
static thread_local void *fallback_stack;

static stack_t stack_in_force() {
    return program_stack.ss_size ? program_stack
                                 : (stack_t){.ss_sp = fallback_stack, .ss_size = SIGNAL_STACK_SIZE};
}

static int tell_host() {
    stack_t stack = stack_in_force();
    return sigaltstack(&stack, nullptr);
}

void set_fallback_stack(void *stack) {
    fallback_stack = stack;
    tell_host();
}

// On Linux, returning from a handler brings back the stack that was set when it began.
void keep_alternate_stack(ucontext_t *context) { context->uc_stack = stack_in_force(); }

struct darwin_stack_t program_stack_seen_from(uintptr_t stack_pointer) {
    struct darwin_stack_t stack = {program_stack.ss_sp, program_stack.ss_size};
    if (stack.ss_size == 0)
        stack.ss_flags = DARWIN_SS_DISABLE;
    else if (stack_pointer - (uintptr_t)stack.ss_sp < stack.ss_size)
        stack.ss_flags = DARWIN_SS_ONSTACK;
    return stack;
}

[[noreturn]] static void tell_host_and_jump(void *back) {
    tell_host();
    _longjmp(back, 1);
}

// The host refuses a change while the thread is on the fallback, of which the program knows
// nothing. So the call is made from a scrap of another stack, with every signal blocked.
static void tell_host_from_elsewhere() {
    static thread_local alignas(16) char scrap[512];
    kernel_sigset mask = change_host_mask(SIG_SETMASK, ~(kernel_sigset)0);
    jmp_buf back;
    if (_setjmp(back) == 0)
        arch_call_on_stack(scrap + sizeof scrap, tell_host_and_jump, back);
    change_host_mask(SIG_SETMASK, mask);
}

static int set_program_stack(const struct darwin_stack_t *stack, bool is_on_it) {
    bool disables = stack->ss_flags == DARWIN_SS_DISABLE;
    if (stack->ss_flags && !disables)
        return DARWIN_EINVAL;
    if (is_on_it)
        return disables ? DARWIN_EINVAL : DARWIN_EPERM;
    if (!disables && stack->ss_size < DARWIN_MINSIGSTKSZ)
        return DARWIN_ENOMEM;
    signals_hold();
    program_stack = (stack_t){.ss_sp = stack->ss_sp, .ss_size = disables ? 0 : stack->ss_size};
    if (tell_host() != 0)
        tell_host_from_elsewhere();
    signals_release();
    return 0;
}

int darwin_sigaltstack(const struct darwin_stack_t *stack, struct darwin_stack_t *old) {
    struct darwin_stack_t before = program_stack_seen_from((uintptr_t)__builtin_frame_address(0));
    int error = stack ? set_program_stack(stack, before.ss_flags == DARWIN_SS_ONSTACK) : 0;
    if (old)
        *old = before;
    return error ? darwin_fail(error) : 0;
}
