// Signal numbers, sets and siginfo, between the two systems.
#include "system/signals/internal.h"

#define SAME(name) [DARWIN_##name] = name

static const uint8_t host_signals[DARWIN_NSIG] = {
    SAME(SIGHUP),
    SAME(SIGINT),
    SAME(SIGQUIT),
    SAME(SIGILL),
    SAME(SIGTRAP),
    SAME(SIGABRT),
    SAME(SIGFPE),
    SAME(SIGKILL),
    SAME(SIGBUS),
    SAME(SIGSEGV),
    SAME(SIGSYS),
    SAME(SIGPIPE),
    SAME(SIGALRM),
    SAME(SIGTERM),
    SAME(SIGURG),
    SAME(SIGSTOP),
    SAME(SIGTSTP),
    SAME(SIGCONT),
    SAME(SIGCHLD),
    SAME(SIGTTIN),
    SAME(SIGTTOU),
    SAME(SIGIO),
    SAME(SIGXCPU),
    SAME(SIGXFSZ),
    SAME(SIGVTALRM),
    SAME(SIGPROF),
    SAME(SIGWINCH),
    SAME(SIGUSR1),
    SAME(SIGUSR2),
    [DARWIN_SIGEMT] = SIGSTKFLT,
    [DARWIN_SIGINFO] = SIGPWR,
};

int signal_to_host(int darwin) {
    return (unsigned)darwin < DARWIN_NSIG ? host_signals[darwin] : -1;
}

int signal_to_darwin(int host) {
    for (int darwin = 0; darwin < DARWIN_NSIG; darwin++)
        if (host_signals[darwin] == host)
            return darwin;
    return -1;
}

int child_signal_to_darwin(int host) {
    int number = signal_to_darwin(host);
    return number > 0 ? number : DARWIN_SIGKILL;
}

kernel_sigset signal_set_to_kernel(darwin_sigset_t darwin) {
    kernel_sigset host = 0;
    for (darwin &= EVERY_SIGNAL; darwin; darwin &= darwin - 1)
        host |= SIGNAL_BIT(host_signals[__builtin_ffs(darwin)]);
    return host;
}

darwin_sigset_t signal_set_from_kernel(kernel_sigset host) {
    darwin_sigset_t darwin = 0;
    for (int number = 1; host && number < DARWIN_NSIG; number++)
        if (host & SIGNAL_BIT(host_signals[number]))
            darwin |= SIGNAL_BIT(number);
    return darwin;
}

void signal_set_to_host(darwin_sigset_t darwin, sigset_t *host) {
    sigemptyset(host);
    *(kernel_sigset *)host = signal_set_to_kernel(darwin);
}

darwin_sigset_t signal_set_to_darwin(const sigset_t *host) {
    return signal_set_from_kernel(*(const kernel_sigset *)host);
}

// Darwin's header has SI_USER, but its kernel gives a signal that was sent the code 0.
void signal_info_to_darwin(const siginfo_t *host, struct darwin_siginfo_t *darwin) {
    *darwin = (struct darwin_siginfo_t){.si_signo = signal_to_darwin(host->si_signo)};
    bool is_child_event = host->si_signo == SIGCHLD && host->si_code > 0;
    if (is_child_event || host->si_code == SI_USER || host->si_code == SI_TKILL) {
        darwin->si_pid_ = host->si_pid;
        darwin->si_uid_ = host->si_uid;
    }
    if (is_child_event) {
        darwin->si_code = host->si_code;
        darwin->si_status_ =
            host->si_code == CLD_EXITED ? host->si_status : child_signal_to_darwin(host->si_status);
    }
}
