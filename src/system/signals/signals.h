// What signals offer the rest of libSystem. A signal number is Darwin's unless it is called `host`.
#pragma once

#include "arch/registers.h"
#include "system/signals/abi.h"

#include <signal.h>

// 0 stays 0; a signal that the other system lacks gives -1. SIGEMT travels as the host's SIGSTKFLT,
// and SIGINFO as its SIGPWR.
int signal_to_host(int darwin);
int signal_to_darwin(int host);

// What stopped or killed a child. A signal that Darwin lacks counts as SIGKILL.
int child_signal_to_darwin(int host);

#define SIGNAL_BIT(number) (1U << ((number) - 1))
constexpr uint32_t EVERY_SIGNAL = 0x7fffffff;

static inline darwin_sigset_t signal_bit(int number) { return SIGNAL_BIT(number); }

void signal_set_to_host(darwin_sigset_t darwin, sigset_t *host);
darwin_sigset_t signal_set_to_darwin(const sigset_t *host);

// For all but faults: also what waitid reports.
void signal_info_to_darwin(const siginfo_t *host, struct darwin_siginfo_t *darwin);

// The mask that the program sees on this thread.
darwin_sigset_t signals_mask();
void signals_set_mask(darwin_sigset_t mask);
darwin_sigset_t signals_exchange_mask(darwin_sigset_t mask); // returns the old one

// What to give a host call such as ppoll, for it to wait under the program's `mask`.
void signals_host_mask(darwin_sigset_t mask, sigset_t *host);

// Puts off the program's handlers on this thread, without a system call, so that a function that
// they may call can take a lock. Holds nest. The mask must not be changed in between.
void signals_hold();
void signals_release();

// Counts the program's handlers that have run on this thread. An EINTR during which it did not
// change came from a signal that Darwin would not have let interrupt the call, or from
// pthread_cancel.
unsigned signals_handled_count();

// After a failure: whether it was such an EINTR, and no cancellation, so the call should wait on.
bool signals_should_retry(unsigned handled_count_before);

int darwin_sigaction(int number, const struct darwin_sigaction *action,
                     struct darwin_sigaction *old);
int darwin_sigprocmask(int how, const darwin_sigset_t *set, darwin_sigset_t *old);
int darwin_sigaltstack(const struct darwin_stack_t *stack, struct darwin_stack_t *old);
int darwin_pthread_sigmask(int how, const darwin_sigset_t *set, darwin_sigset_t *old);
int darwin_sigsuspend(const darwin_sigset_t *mask);
int darwin_sigpending(darwin_sigset_t *set);
int darwin_kill(pid_t process, int number);
int darwin_raise(int number);

// Dies of SIGABRT. A handler gets one chance to jump away.
[[noreturn]] void signals_abort();

// The forms that the system calls have.
int darwin___sigaction(int number, const struct darwin___sigaction *action,
                       struct darwin_sigaction *old);
int darwin___sigsuspend(darwin_sigset_t mask);
int darwin___pthread_kill(uint32_t thread_port, int number);
int darwin___sigreturn(struct darwin_ucontext_t *context, int style);

// ---- Starting another program. None of these writes to memory, so a vfork child may call them.

// For a spawned child in which every signal is still blocked: makes the host ignore just what the
// program ignores, less `defaults`, gives all else the default action, and blocks just `mask`.
void signals_prepare_spawn(darwin_sigset_t defaults, darwin_sigset_t mask);

// The same for exec, except that handlers stay, since other threads still run. Returns the mask.
darwin_sigset_t signals_prepare_exec();
void signals_cancel_exec(darwin_sigset_t mask);

// ---- Hooks. Each runs in a signal handler.

// `observer` sees each delivery of the signal, even while the program ignores it; null ends that.
// A signal that every thread blocks is not delivered.
void signals_observe(int number, void (*observer)(int number));

// Has the first look at each fault but a missing import's. Returning true resumes the thread with
// `registers`; false goes on to the signal.
typedef bool signals_fault_hook(const struct darwin_siginfo_t *fault,
                                struct darwin_mcontext *registers);
void signals_set_fault_hook(signals_fault_hook *hook);

// Has the first look at each SIGSYS and SIGILL, on an alternate stack and under the thread's own
// mask, and returns whether it dealt with it. Its changes to the mask and to that stack last.
typedef bool signals_system_call_hook(siginfo_t *info, ucontext_t *context);
void signals_set_system_call_hook(signals_system_call_hook *hook);
