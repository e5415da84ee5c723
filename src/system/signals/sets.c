// sigemptyset and its family.
#include "system/signals/internal.h"

// The header has macros for these; the functions check the number, and let 0 pass.
static darwin_sigset_t member(int number) { return number ? SIGNAL_BIT(number) : 0; }

int darwin_sigemptyset(darwin_sigset_t *set) {
    *set = 0;
    return 0;
}

int darwin_sigfillset(darwin_sigset_t *set) {
    *set = ~(darwin_sigset_t)0;
    return 0;
}

int darwin_sigaddset(darwin_sigset_t *set, int number) {
    if ((unsigned)number >= DARWIN_NSIG)
        return darwin_fail(DARWIN_EINVAL);
    *set |= member(number);
    return 0;
}

int darwin_sigdelset(darwin_sigset_t *set, int number) {
    if ((unsigned)number >= DARWIN_NSIG)
        return darwin_fail(DARWIN_EINVAL);
    *set &= ~member(number);
    return 0;
}

int darwin_sigismember(const darwin_sigset_t *set, int number) {
    if ((unsigned)number >= DARWIN_NSIG)
        return darwin_fail(DARWIN_EINVAL);
    return (*set & member(number)) != 0;
}
