// getcontext and its family. <ucontext.h> demands _XOPEN_SOURCE, which gives ucontext_t room for
// the registers.
#include "arch/arch.h"
#include "mydyld/system.h"
#include "system/core/errors.h"
#include "system/signals/signals.h"
#include "system/threads/threads.h"

enum { MAXIMUM_ARGUMENTS = 32 };

struct whole_context {
    struct darwin_ucontext_t header;
    struct darwin_mcontext registers;
};

static_assert(offsetof(struct whole_context, registers) == ARCH_UCONTEXT_REGISTERS_OFFSET,
              "where context.S saves them");

static void describe_registers(struct whole_context *context, darwin_sigset_t mask) {
    context->header.uc_sigmask = mask;
    context->header.uc_mcontext = &context->registers;
    context->header.uc_mcsize = sizeof context->registers;
}

// getcontext and swapcontext save the registers and jump to these.
int context_finish_getcontext(struct whole_context *context) {
    struct thread *self = darwin_pthread_self();
    size_t size = darwin_pthread_get_stacksize_np(self);
    char *top = darwin_pthread_get_stackaddr_np(self);
    context->header.uc_onstack = 0;
    context->header.uc_stack = (struct darwin_stack_t){top - size, size};
    describe_registers(context, signals_mask());
    return 0;
}

int context_finish_swapcontext(struct whole_context *saved, const struct darwin_ucontext_t *next) {
    if (next->uc_mcsize == 0)
        return darwin_fail(DARWIN_ENOMEM);
    describe_registers(saved, signals_exchange_mask(next->uc_sigmask));
    arch_resume(next->uc_mcontext);
}

int darwin_setcontext(const struct darwin_ucontext_t *context) {
    if (context->uc_mcsize == 0)
        return darwin_fail(DARWIN_EINVAL);
    signals_set_mask(context->uc_sigmask);
    arch_resume(context->uc_mcontext);
}

static void follow_link(void *link) {
    if (!link)
        darwin_exit(0);
    darwin_setcontext(link);
    stop_program("makecontext: uc_link is not a valid context");
}

// Having no result, it marks a context that it could not make, and switching to that fails.
void darwin_vmakecontext(struct darwin_ucontext_t *context, void *function, int count,
                         darwin_va_list list) {
    if (count < 0 || count > MAXIMUM_ARGUMENTS)
        stop_program("makecontext: cannot pass %d arguments", count);
    if (!context->uc_stack.ss_sp) {
        context->uc_mcsize = 0;
        return;
    }
    long values[MAXIMUM_ARGUMENTS];
    struct darwin_arguments arguments = darwin_arguments_of(list);
    for (int i = 0; i < count; i++)
        values[i] = va_arg(arguments.host, long);
    struct context_call call = {function, count, values, follow_link, context->uc_link};
    arch_prepare_call(context->uc_mcontext,
                      (char *)context->uc_stack.ss_sp + context->uc_stack.ss_size, &call);
}
