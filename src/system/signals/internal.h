// What the files of this folder share.
#pragma once

#include "system/core/errors.h"
#include "system/signals/signals.h"
#include "system/signals/startup.h"

#define FAULT_SIGNALS \
    (SIGNAL_BIT(DARWIN_SIGILL) | SIGNAL_BIT(DARWIN_SIGTRAP) | SIGNAL_BIT(DARWIN_SIGFPE) | \
     SIGNAL_BIT(DARWIN_SIGBUS) | SIGNAL_BIT(DARWIN_SIGSEGV))

// We need these ourselves. The host always delivers them to us, and the program's mask and
// dispositions for them exist only in our memory.
#define RESERVED_SIGNALS (FAULT_SIGNALS | SIGNAL_BIT(DARWIN_SIGSYS))

#define UNCATCHABLE_SIGNALS (SIGNAL_BIT(DARWIN_SIGKILL) | SIGNAL_BIT(DARWIN_SIGSTOP))

// Darwin's default for these is to discard them; Linux's is to die.
#define SIGNALS_FATAL_ONLY_ON_HOST (SIGNAL_BIT(DARWIN_SIGIO) | SIGNAL_BIT(DARWIN_SIGINFO))

#define SIGNALS_DISCARDED_BY_DEFAULT \
    (SIGNALS_FATAL_ONLY_ON_HOST | SIGNAL_BIT(DARWIN_SIGURG) | SIGNAL_BIT(DARWIN_SIGCONT) | \
     SIGNAL_BIT(DARWIN_SIGCHLD) | SIGNAL_BIT(DARWIN_SIGWINCH))

static inline bool is_signal(int number) { return number > 0 && number < DARWIN_NSIG; }
static inline bool is_among(int number, darwin_sigset_t set) { return set & SIGNAL_BIT(number); }

static inline bool is_handler(const void *handler) {
    return handler != DARWIN_SIG_DFL && handler != DARWIN_SIG_IGN;
}

// numbers.c. The kernel's own form of a set is the first word of a sigset_t, and all of it that a
// signal frame has.
typedef uint64_t kernel_sigset;
kernel_sigset signal_set_to_kernel(darwin_sigset_t darwin);
darwin_sigset_t signal_set_from_kernel(kernel_sigset host);

static inline kernel_sigset *mask_in(ucontext_t *context) {
    return (kernel_sigset *)&context->uc_sigmask;
}

// names.c
extern const char *const darwin_sys_siglist[DARWIN_NSIG];

// mask.c
extern thread_local darwin_sigset_t blocked_reserved_signals;
kernel_sigset change_host_mask(int host_how, kernel_sigset set); // returns the old one
void adopt_inherited_mask();
void forget_pending_signals();
void discard_pending_signal(int number);
void deliver_pending_signals();

// Whether the signal has to wait, because the thread is in a hold or has blocked a reserved signal.
// If so, it arrives again when it may.
bool put_off_signal(int number, siginfo_t *info, ucontext_t *context);

// actions.c. Reading takes no lock: a handler is called alike whatever its flags, so no harm comes
// of a mix of an old action and a new one.
struct darwin___sigaction action_of(int number);
darwin_sigset_t blocked_by_handler(int number, const struct darwin___sigaction *action);
void notify_observer(int number);
void reset_handler(int number);
void take_default_action(int number); // returns only if that is to discard or to stop
extern signals_page_supplier *supply_page;
extern signals_system_call_hook *system_call_hook;
bool is_hooked(int number);

// delivery.c
void deliver_signal(int host_signal, siginfo_t *info, void *context);

// faults.c
void describe_fault(const siginfo_t *host, const struct darwin_mcontext *registers,
                    struct darwin_siginfo_t *fault);

// crash.c
void report_crash(const struct darwin_siginfo_t *fault, const struct darwin_mcontext *registers);

// alternate_stack.c
void set_fallback_stack(void *stack);
struct darwin_stack_t program_stack_seen_from(uintptr_t stack_pointer);
void keep_alternate_stack(ucontext_t *context);
