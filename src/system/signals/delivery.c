// The one handler that the host knows. It builds what Darwin's kernel would put on the stack, calls
// the program's handler, and carries that handler's changes back into the host's frame.
#include "mydyld/loader.h"
#include "system/signals/internal.h"
#include "system/threads/threads.h"

#include <setjmp.h>

// What a trampoline is told, and what it may ask of sigreturn. From xnu's <sys/ucontext.h>.
enum { UC_TRAD = 1, UC_FLAVOR = 30 };

struct frame {
    struct darwin_ucontext_t context; // first, so that sigreturn finds the frame from it
    struct darwin_siginfo_t info;
    struct darwin_mcontext registers;
    jmp_buf *after_trampoline;
};

typedef void program_handler(int, struct darwin_siginfo_t *, struct darwin_ucontext_t *);
typedef void program_trampoline(void *handler, int style, int, struct darwin_siginfo_t *,
                                struct darwin_ucontext_t *);

static signals_fault_hook *fault_hook;
static thread_local volatile unsigned handled_count;

void signals_set_fault_hook(signals_fault_hook *hook) { fault_hook = hook; }
unsigned signals_handled_count() { return handled_count; }

bool signals_should_retry(unsigned handled_count_before) {
    return errno == EINTR && handled_count == handled_count_before && !thread_is_being_cancelled();
}

// A runtime that makes its own system calls brings a trampoline, which ends in sigreturn.
static void call_trampoline(const struct darwin___sigaction *action, struct frame *frame) {
    jmp_buf after;
    frame->after_trampoline = &after;
    if (_setjmp(after))
        return;
    int style = action->sa_flags & DARWIN_SA_SIGINFO ? UC_FLAVOR : UC_TRAD;
    ((program_trampoline *)action->sa_tramp)(action->sa_handler_, style, frame->info.si_signo,
                                             &frame->info, &frame->context);
}

// Without a context it only tells the kernel that the thread has left the alternate stack, which
// Linux sees for itself.
int darwin___sigreturn(struct darwin_ucontext_t *context, int style) {
    if (!context)
        return style == UC_TRAD || style == UC_FLAVOR ? darwin_fail(DARWIN_EFAULT) : 0;
    struct frame *frame = (struct frame *)context;
    if (context->uc_mcontext != &frame->registers || !frame->after_trampoline)
        stop_program("sigreturn: the context is not that of a signal's trampoline");
    _longjmp(*frame->after_trampoline, 1);
}

static void describe_context(struct frame *frame, ucontext_t *host) {
    struct darwin_stack_t stack = program_stack_seen_from(frame->registers.general.sp);
    frame->context = (struct darwin_ucontext_t){
        .uc_onstack = stack.ss_flags & DARWIN_SS_ONSTACK,
        .uc_sigmask = signal_set_from_kernel(*mask_in(host)) | blocked_reserved_signals,
        .uc_stack = stack,
        .uc_mcsize = sizeof frame->registers,
        .uc_mcontext = &frame->registers,
    };
}

static void run_handler(const struct darwin___sigaction *action, struct frame *frame,
                        ucontext_t *host) {
    int number = frame->info.si_signo;
    describe_context(frame, host);
    bool may_reset = number != DARWIN_SIGILL && number != DARWIN_SIGTRAP;
    if ((action->sa_flags & DARWIN_SA_RESETHAND) && may_reset)
        reset_handler(number);

    handled_count++;
    darwin_sigset_t added = blocked_by_handler(number, action);
    blocked_reserved_signals |= added & RESERVED_SIGNALS;
    if (is_among(number, RESERVED_SIGNALS) && (added & ~RESERVED_SIGNALS))
        change_host_mask(SIG_BLOCK, signal_set_to_kernel(added & ~RESERVED_SIGNALS));
    if (action->sa_tramp)
        call_trampoline(action, frame);
    else
        ((program_handler *)action->sa_handler_)(number, &frame->info, &frame->context);

    arch_registers_to_host(frame->context.uc_mcontext, host);
    keep_alternate_stack(host);
    *mask_in(host) = signal_set_to_kernel(frame->context.uc_sigmask & ~RESERVED_SIGNALS);
    blocked_reserved_signals = frame->context.uc_sigmask & RESERVED_SIGNALS;
    deliver_pending_signals();
}

// A fault cannot be ignored or left pending: the instruction would only fault again.
static void deliver_fault(const siginfo_t *info, ucontext_t *host) {
    if (supply_page(info))
        return;
    struct frame frame = {};
    arch_registers_from_host(host, &frame.registers);
    loader_halt_if_missing_import(info->si_addr);
    loader_halt_if_missing_import((void *)frame.registers.general.pc);
    describe_fault(info, &frame.registers, &frame.info);
    if (fault_hook && fault_hook(&frame.info, &frame.registers)) {
        arch_registers_to_host(&frame.registers, host);
        return;
    }
    int number = frame.info.si_signo;
    struct darwin___sigaction action = action_of(number);
    if (is_handler(action.sa_handler_) && !is_among(number, blocked_reserved_signals)) {
        run_handler(&action, &frame, host);
    } else {
        report_crash(&frame.info, &frame.registers);
        take_default_action(number);
    }
}

static void deliver_sent_signal(int number, siginfo_t *info, ucontext_t *host) {
    if (put_off_signal(number, info, host))
        return;
    notify_observer(number);
    struct darwin___sigaction action = action_of(number);
    if (is_handler(action.sa_handler_)) {
        struct frame frame = {};
        arch_registers_from_host(host, &frame.registers);
        signal_info_to_darwin(info, &frame.info);
        frame.info.si_addr_ = (void *)frame.registers.general.pc;
        run_handler(&action, &frame, host);
    } else if (action.sa_handler_ == DARWIN_SIG_DFL) {
        take_default_action(number);
    }
}

void deliver_signal(int host_signal, siginfo_t *info, void *context) {
    int program_errno = errno;
    int number = signal_to_darwin(host_signal);
    if (is_hooked(number) && system_call_hook(info, context)) {
        *mask_in(context) = change_host_mask(SIG_BLOCK, 0);
        keep_alternate_stack(context);
    } else if (is_among(number, FAULT_SIGNALS) && info->si_code > 0) {
        deliver_fault(info, context);
    } else {
        deliver_sent_signal(number, info, context);
    }
    errno = program_errno;
}
