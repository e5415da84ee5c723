// The signal functions of ISO C, BSD and System V, in terms of POSIX's.
#include "system/signals/internal.h"

static _Atomic darwin_sigset_t interrupting; // as siginterrupt has asked

static void *exchange_handler(int number, void *handler, int flags) {
    struct darwin_sigaction action = {handler, 0, flags}, old;
    return darwin_sigaction(number, &action, &old) == 0 ? old.sa_handler_ : DARWIN_SIG_ERR;
}

void *darwin_signal(int number, void *handler) {
    bool interrupts = is_signal(number) && is_among(number, interrupting);
    return exchange_handler(number, handler, interrupts ? 0 : DARWIN_SA_RESTART);
}

int darwin_siginterrupt(int number, int interrupts) {
    struct darwin_sigaction action;
    if (darwin_sigaction(number, nullptr, &action) != 0)
        return -1;
    if (interrupts) {
        interrupting |= SIGNAL_BIT(number);
        action.sa_flags &= ~DARWIN_SA_RESTART;
    } else {
        interrupting &= ~SIGNAL_BIT(number);
        action.sa_flags |= DARWIN_SA_RESTART;
    }
    return darwin_sigaction(number, &action, nullptr);
}

// SV_INTERRUPT is SA_RESTART's bit, with the opposite meaning.
int darwin_sigvec(int number, const struct darwin_sigvec *vector, struct darwin_sigvec *old) {
    struct darwin_sigaction action, before;
    if (vector)
        action = (struct darwin_sigaction){vector->sv_handler, vector->sv_mask,
                                           vector->sv_flags ^ DARWIN_SV_INTERRUPT};
    if (darwin_sigaction(number, vector ? &action : nullptr, &before) != 0)
        return -1;
    if (old)
        *old = (struct darwin_sigvec){before.sa_handler_, before.sa_mask,
                                      before.sa_flags ^ DARWIN_SV_INTERRUPT};
    return 0;
}

int darwin_sigblock(darwin_sigset_t set) {
    darwin_sigset_t old;
    darwin_sigprocmask(DARWIN_SIG_BLOCK, &set, &old);
    return old;
}

static int change_one(int how, int number, darwin_sigset_t *old) {
    if (!is_signal(number))
        return darwin_fail(DARWIN_EINVAL);
    return darwin_sigprocmask(how, &(darwin_sigset_t){SIGNAL_BIT(number)}, old);
}

int darwin_sighold(int number) { return change_one(DARWIN_SIG_BLOCK, number, nullptr); }
int darwin_sigrelse(int number) { return change_one(DARWIN_SIG_UNBLOCK, number, nullptr); }

int darwin_sigignore(int number) {
    return exchange_handler(number, DARWIN_SIG_IGN, 0) == DARWIN_SIG_ERR ? -1 : 0;
}

int darwin_sigpause(int number) {
    if (!is_signal(number))
        return darwin_fail(DARWIN_EINVAL);
    return darwin___sigsuspend(signals_mask() & ~SIGNAL_BIT(number));
}

void *darwin_sigset(int number, void *handler) {
    bool holds = handler == DARWIN_SIG_HOLD;
    struct darwin_sigaction action = {handler}, old;
    darwin_sigset_t old_mask;
    if (darwin_sigaction(number, holds ? nullptr : &action, &old) != 0 ||
        change_one(holds ? DARWIN_SIG_BLOCK : DARWIN_SIG_UNBLOCK, number, &old_mask) != 0)
        return DARWIN_SIG_ERR;
    return is_among(number, old_mask) ? DARWIN_SIG_HOLD : old.sa_handler_;
}
