// Sending signals.
#include "system/signals/internal.h"
#include "system/threads/threads.h"

#include <unistd.h>

int darwin_kill(pid_t process, int number) {
    int host = signal_to_host(number);
    return host < 0 ? darwin_fail(DARWIN_EINVAL) : darwin_result(kill(process, host));
}

int darwin_killpg(pid_t group, int number) {
    if (group < 0)
        return darwin_fail(DARWIN_EINVAL);
    return group == 1 ? darwin_fail(DARWIN_EPERM) : darwin_kill(-group, number); // -1 is everyone
}

int darwin___pthread_kill(uint32_t thread_port, int number) {
    struct thread_description thread;
    int host = signal_to_host(number);
    int error = host < 0 ? DARWIN_EINVAL : threads_describe(thread_port, &thread);
    return error ? darwin_fail(error) : darwin_result(tgkill(getpid(), thread.host_id, host));
}

int darwin_raise(int number) {
    int host = signal_to_host(number);
    return host < 0 ? darwin_fail(DARWIN_EINVAL) : darwin_result(tgkill(getpid(), gettid(), host));
}

int darwin_pthread_kill(struct thread *thread, int number) {
    int program_errno = errno;
    int result = thread == darwin_pthread_self()
                     ? darwin_raise(number)
                     : darwin___pthread_kill(darwin_pthread_mach_thread_np(thread), number);
    int error = result == 0 ? 0 : errno;
    errno = program_errno;
    return error;
}

void signals_abort() {
    signals_set_mask(~(SIGNAL_BIT(DARWIN_SIGABRT) | FAULT_SIGNALS));
    darwin_raise(DARWIN_SIGABRT);
    for (;;)
        take_default_action(DARWIN_SIGABRT);
}
