// Blocking signals and waiting for them. The host keeps the mask and what is pending, except for
// the reserved signals.
#include "system/signals/internal.h"
#include "system/threads/threads.h"

#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

thread_local darwin_sigset_t blocked_reserved_signals;

static thread_local _Atomic darwin_sigset_t pending_for_thread;
static _Atomic darwin_sigset_t pending_for_process;

static thread_local volatile struct {
    unsigned depth;
    bool has_blocked_all;
    kernel_sigset mask_before;
} hold;

kernel_sigset change_host_mask(int host_how, kernel_sigset set) {
    kernel_sigset old;
    syscall(SYS_rt_sigprocmask, host_how, &set, &old, sizeof set);
    return old;
}

// A parent may also have blocked the real-time signals that we use.
void adopt_inherited_mask() {
    kernel_sigset ours = ~signal_set_to_kernel(~RESERVED_SIGNALS);
    blocked_reserved_signals =
        signal_set_from_kernel(change_host_mask(SIG_UNBLOCK, ours)) & RESERVED_SIGNALS;
}

void forget_pending_signals() { pending_for_thread = pending_for_process = 0; }

// Returns one of the pending reserved signals in `wanted`, which then is no longer pending, or 0.
static int take_pending(darwin_sigset_t wanted) {
    _Atomic darwin_sigset_t *sets[] = {&pending_for_thread, &pending_for_process};
    for (int i = 0; i < 2; i++)
        for (int number; (number = __builtin_ffs(*sets[i] & wanted));)
            if (is_among(number, atomic_fetch_and(sets[i], ~SIGNAL_BIT(number))))
                return number;
    return 0;
}

void discard_pending_signal(int number) {
    while (take_pending(SIGNAL_BIT(number)))
        continue;
}

void deliver_pending_signals() {
    for (int number; hold.depth == 0 && (number = take_pending(~blocked_reserved_signals));)
        raise(signal_to_host(number));
}

void signals_hold() {
    hold.depth++;
    atomic_signal_fence(memory_order_seq_cst);
}

void signals_release() {
    atomic_signal_fence(memory_order_seq_cst);
    if (--hold.depth == 0 && hold.has_blocked_all) {
        hold.has_blocked_all = false;
        change_host_mask(SIG_SETMASK, hold.mask_before);
        deliver_pending_signals();
    }
}

// Only now that a signal has come does the hold cost anything: from here on the host blocks all.
// A second signal may have interrupted this handler and got here first; this one is the outer, and
// has the mask to go back to, unless it has itself interrupted code that ran with all blocked.
static void block_for_rest_of_hold(ucontext_t *context) {
    kernel_sigset all = signal_set_to_kernel(~(RESERVED_SIGNALS | UNCATCHABLE_SIGNALS));
    change_host_mask(SIG_BLOCK, all);
    if (!hold.has_blocked_all || (*mask_in(context) & all) != all)
        hold.mask_before = *mask_in(context);
    hold.has_blocked_all = true;
    *mask_in(context) |= all;
}

bool put_off_signal(int number, siginfo_t *info, ucontext_t *context) {
    bool is_held = hold.depth > 0 || hold.has_blocked_all;
    if (is_held)
        block_for_rest_of_hold(context);
    else if (!is_among(number, blocked_reserved_signals))
        return false;

    if (!is_among(number, RESERVED_SIGNALS))
        syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), info->si_signo, info);
    else if (info->si_code == SI_TKILL)
        pending_for_thread |= SIGNAL_BIT(number);
    else
        pending_for_process |= SIGNAL_BIT(number);
    return true;
}

// Returns the old mask. `how` is valid.
static darwin_sigset_t change_mask(int how, darwin_sigset_t set) {
    static const int host_hows[] = {
        [DARWIN_SIG_BLOCK] = SIG_BLOCK,
        [DARWIN_SIG_UNBLOCK] = SIG_UNBLOCK,
        [DARWIN_SIG_SETMASK] = SIG_SETMASK,
    };
    darwin_sigset_t old = blocked_reserved_signals, named = set & RESERVED_SIGNALS;
    if (how == DARWIN_SIG_SETMASK)
        blocked_reserved_signals = named;
    else
        blocked_reserved_signals = how == DARWIN_SIG_BLOCK ? old | named : old & ~named;
    kernel_sigset host = change_host_mask(host_hows[how], signal_set_to_kernel(set & ~named));
    deliver_pending_signals();
    return old | signal_set_from_kernel(host);
}

darwin_sigset_t signals_mask() { return change_mask(DARWIN_SIG_BLOCK, 0); }
void signals_set_mask(darwin_sigset_t mask) { change_mask(DARWIN_SIG_SETMASK, mask); }

darwin_sigset_t signals_exchange_mask(darwin_sigset_t mask) {
    return change_mask(DARWIN_SIG_SETMASK, mask);
}

void signals_host_mask(darwin_sigset_t mask, sigset_t *host) {
    signal_set_to_host(mask & ~RESERVED_SIGNALS, host);
}

int darwin_pthread_sigmask(int how, const darwin_sigset_t *set, darwin_sigset_t *old) {
    if (set && (how < DARWIN_SIG_BLOCK || how > DARWIN_SIG_SETMASK))
        return DARWIN_EINVAL;
    darwin_sigset_t before = set ? change_mask(how, *set) : signals_mask();
    if (old)
        *old = before;
    return 0;
}

int darwin_sigprocmask(int how, const darwin_sigset_t *set, darwin_sigset_t *old) {
    int error = darwin_pthread_sigmask(how, set, old);
    return error ? darwin_fail(error) : 0;
}

int darwin_sigpending(darwin_sigset_t *set) {
    sigset_t host;
    sigpending(&host);
    if (set)
        *set = signal_set_to_darwin(&host) | pending_for_thread | pending_for_process;
    return 0;
}

// The reserved signals that the program blocks are really blocked until the host's call begins, or
// one could slip in just before it and go unnoticed.
int darwin___sigsuspend(darwin_sigset_t mask) {
    unsigned handled = signals_handled_count();
    darwin_sigset_t old = blocked_reserved_signals;
    old |= signal_set_from_kernel(change_host_mask(SIG_BLOCK, signal_set_to_kernel(old)));
    sigset_t host;
    signals_host_mask(mask, &host);
    if ((pending_for_thread | pending_for_process) & ~mask)
        signals_set_mask(mask);
    blocked_reserved_signals = mask & RESERVED_SIGNALS;
    while (signals_handled_count() == handled && !thread_is_being_cancelled())
        sigsuspend(&host);
    signals_set_mask(old);
    return darwin_fail(DARWIN_EINTR);
}

int darwin_sigsuspend(const darwin_sigset_t *mask) { return darwin___sigsuspend(mask ? *mask : 0); }
int darwin_pause() { return darwin___sigsuspend(signals_mask()); }

int darwin_sigwait(const darwin_sigset_t *set, int *received) {
    if (!set)
        return DARWIN_EINVAL;
    sigset_t host;
    signal_set_to_host(*set, &host);
    int number;
    while (!(number = take_pending(*set))) {
        number = signal_to_darwin(sigwaitinfo(&host, nullptr));
        if (number > 0)
            break;
        if (thread_is_being_cancelled())
            darwin_pthread_exit(DARWIN_PTHREAD_CANCELED);
    }
    if (received)
        *received = number;
    return 0;
}
