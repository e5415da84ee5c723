// Takes the trap that a raw call causes, and finds the call a stack to run on.
#include "system/syscalls/traps.h"

#include "system/core/errors.h"
#include "system/signals/signals.h"
#include "system/syscalls/dispatch.h"
#include "system/threads/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <unistd.h>

enum { CALL_STACK_SIZE = 256 * 1024 };

// The program's own stack may be a goroutine's, with a few hundred bytes to spare. This lies at the
// top of one that a call borrows. There are as many as calls have ever overlapped.
struct call_stack {
    alignas(16) struct raw_call call;
    struct call_stack *next;
};

static struct call_stack *_Atomic call_stacks;

static struct call_stack *borrow_stack() {
    for (struct call_stack *stack = call_stacks; stack; stack = stack->next)
        if (!stack->call.in_progress && !atomic_exchange(&stack->call.in_progress, true))
            return stack;
    char *memory = mmap(nullptr, CALL_STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, getpagesize(), PROT_NONE) != 0)
        stop_program("no memory for the stack of a system call");
    struct call_stack *stack = (struct call_stack *)(memory + CALL_STACK_SIZE) - 1;
    stack->call.in_progress = true;
    stack->next = call_stacks;
    while (!atomic_compare_exchange_weak(&call_stacks, &stack->next, stack))
        continue;
    return stack;
}

static bool take_trap(siginfo_t *info, ucontext_t *context) {
    struct raw_request request;
    struct raw_return back;
    enum trap trap = arch_decode_trap(info, context, thread_slots, &request, &back);
    if (trap != TRAP_RAW_CALL)
        return trap == TRAP_HANDLED;
    perform_if_final(&request); // it would never give a stack back

    struct call_stack *stack = borrow_stack();
    stack->call.request = request;
    stack->call.back = back;
    stack->call.perform = perform_raw_call;
    // A handler must stay on the alternate stack, or the next signal would overwrite its frames.
    bool in_handler = back.sp - (uintptr_t)context->uc_stack.ss_sp < context->uc_stack.ss_size;
    arch_divert_to_call(context, &stack->call,
                        in_handler ? (back.sp - RED_ZONE) & -16 : (uintptr_t)stack);
    return true;
}

static void start_trapping_once() {
    signals_set_system_call_hook(take_trap);
    if (!arch_enable_traps)
        return;
    threads_set_start_hook(arch_enable_traps);
    if (__libc_single_threaded) // as it is during the launch, before there is a list of threads
        arch_enable_traps();
    else
        threads_run_on_each(arch_enable_traps);
}

void start_trapping() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_trapping_once);
}
