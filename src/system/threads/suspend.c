// Stopping a thread from outside: a signal parks it in a handler, which lays out its registers.
// The requester holds the registry's lock until the thread is parked, so no parked thread has it.
#include "arch/registers.h"
#include "system/threads/thread.h"

#include <signal.h>
#include <unistd.h>

static void park([[maybe_unused]] int host_signal, siginfo_t *, void *context) {
    struct thread *self = current_thread;
    int program_errno = errno;
    struct darwin_mcontext registers;
    arch_registers_from_host(context, &registers);
    self->parked_registers = &registers;
    futex_publish(&self->is_parked, true);
    futex_wait_while(&self->is_parked, true);
    void (*errand)() = atomic_exchange(&self->errand, nullptr);
    if (errand)
        errand();
    arch_registers_to_host(&registers, context);
    errno = program_errno;
}

static void send_to_park(const struct thread *thread) {
    static _Atomic bool is_installed;
    if (!is_installed) {
        struct sigaction action = {.sa_sigaction = park,
                                   .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
        sigfillset(&action.sa_mask);
        sigaction(SUSPEND_SIGNAL, &action, nullptr);
        is_installed = true;
    }
    thread_await_readiness(thread);
    // The signal is one that queues, so a full queue can refuse it for a while.
    while (tgkill(getpid(), thread->host_id, SUSPEND_SIGNAL) != 0 && errno == EAGAIN)
        sched_yield();
}

void thread_suspend_other(struct thread *thread) {
    if (thread->suspend_count++ == 0)
        send_to_park(thread);
    futex_wait_while(&thread->is_parked, false);
}

// A thread that suspends itself gives up the lock first, so it may not be parked yet.
static void resume(struct thread *thread) {
    futex_wait_while(&thread->is_parked, false);
    if (--thread->suspend_count == 0)
        futex_publish(&thread->is_parked, false);
}

int threads_suspend(uint32_t port) {
    registry_lock();
    struct thread *thread = registry_find_port(port);
    bool is_self = thread && thread == current_thread;
    if (is_self)
        thread->suspend_count++;
    else if (thread)
        thread_suspend_other(thread);
    registry_unlock();
    if (is_self)
        send_to_park(thread);
    return thread ? 0 : DARWIN_ESRCH;
}

int threads_resume(uint32_t port) {
    registry_lock();
    struct thread *thread = registry_find_port(port);
    int error = !thread ? DARWIN_ESRCH : thread->suspend_count == 0 ? DARWIN_EINVAL : 0;
    if (!error)
        resume(thread);
    registry_unlock();
    return error;
}

static int exchange_registers(uint32_t port, struct darwin_mcontext *old,
                              const struct darwin_mcontext *new) {
    registry_lock();
    struct thread *thread = registry_find_port(port);
    if (thread) {
        thread_suspend_other(thread);
        if (old)
            *old = *thread->parked_registers;
        if (new)
            *thread->parked_registers = *new;
        resume(thread);
    }
    registry_unlock();
    return thread ? 0 : DARWIN_ESRCH;
}

int threads_get_registers(uint32_t port, struct darwin_mcontext *registers) {
    if (port != current_thread->port)
        return exchange_registers(port, registers, nullptr);
    *registers = (struct darwin_mcontext){};
    arch_capture_registers(registers);
    return 0;
}

int threads_set_registers(uint32_t port, const struct darwin_mcontext *registers) {
    return port == current_thread->port ? DARWIN_EINVAL
                                        : exchange_registers(port, nullptr, registers);
}

void threads_run_on_each(void (*function)()) {
    function();
    registry_lock();
    for (struct thread *thread = registry_oldest(); thread; thread = thread->newer) {
        if (thread == current_thread || thread->has_ended)
            continue;
        thread_suspend_other(thread);
        thread->errand = function;
        resume(thread);
    }
    registry_unlock();
}
