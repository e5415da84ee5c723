#include "check.h"

#include <mach/mach.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static const mach_timespec_t at_once;
static semaphore_t gate, arrived;

static semaphore_t create(int value) {
    semaphore_t semaphore;
    CHECK_EQUAL(semaphore_create(mach_task_self(), &semaphore, SYNC_POLICY_FIFO, value), 0);
    return semaphore;
}

static void *wait_at_gate(void *unused) {
    return (void *)(intptr_t)semaphore_wait_signal(gate, arrived);
}

// It is waiting by the time this returns.
static pthread_t start_waiter() {
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, wait_at_gate, nullptr), 0);
    CHECK_EQUAL(semaphore_wait(arrived), 0);
    return thread;
}

static kern_return_t result_of(pthread_t thread) {
    void *result;
    CHECK_EQUAL(pthread_join(thread, &result), 0);
    return (kern_return_t)(intptr_t)result;
}

static void check_counting() {
    semaphore_t semaphore = create(1);
    CHECK_EQUAL(semaphore_signal(semaphore), 0);
    CHECK_EQUAL(semaphore_wait(semaphore), 0);
    CHECK_EQUAL(semaphore_timedwait(semaphore, at_once), 0);
    CHECK_EQUAL(semaphore_timedwait(semaphore, at_once), KERN_OPERATION_TIMED_OUT);
    CHECK_EQUAL(semaphore_timedwait(semaphore, (mach_timespec_t){0, 1000}),
                KERN_OPERATION_TIMED_OUT);
    CHECK_EQUAL(semaphore_timedwait(semaphore, (mach_timespec_t){0, 1000000000}),
                KERN_INVALID_VALUE);
    CHECK_EQUAL(semaphore_destroy(mach_task_self(), semaphore), 0);
    CHECK_EQUAL(semaphore_signal(semaphore), KERN_INVALID_NAME);
    CHECK_EQUAL(semaphore_create(mach_task_self(), &semaphore, 0, -1), KERN_INVALID_ARGUMENT);
}

static void check_waking() {
    pthread_t first = start_waiter(), second = start_waiter(), third = start_waiter();
    pthread_t fourth = start_waiter();
    CHECK_EQUAL(semaphore_signal_thread(gate, pthread_mach_thread_np(third)), 0);
    CHECK_EQUAL(result_of(third), 0);
    CHECK_EQUAL(semaphore_signal(gate), 0);
    CHECK_EQUAL(result_of(first), 0);
    CHECK_EQUAL(semaphore_signal_all(gate), 0);
    CHECK_EQUAL(semaphore_timedwait(gate, at_once), KERN_OPERATION_TIMED_OUT);
    CHECK(result_of(second) == 0 && result_of(fourth) == 0);
    CHECK_EQUAL(semaphore_signal_thread(gate, MACH_PORT_NULL), KERN_NOT_WAITING);
}

static semaphore_t from_handler;

static void signal_semaphore(int number) { semaphore_signal(from_handler); }

// A handler aborts a wait even with SA_RESTART; being suspended does not.
static void check_interruptions() {
    from_handler = create(0);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = signal_semaphore, .sa_flags = SA_RESTART},
              nullptr);
    pthread_t waiter = start_waiter();
    CHECK_EQUAL(thread_suspend(pthread_mach_thread_np(waiter)), 0);
    CHECK_EQUAL(thread_resume(pthread_mach_thread_np(waiter)), 0);
    CHECK_EQUAL(semaphore_signal(gate), 0);
    CHECK_EQUAL(result_of(waiter), 0);

    waiter = start_waiter();
    while (pthread_kill(waiter, SIGUSR1) == 0)
        usleep(1000);
    CHECK_EQUAL(semaphore_wait(from_handler), 0);
    CHECK_EQUAL(result_of(waiter), KERN_ABORTED);
}

static void check_fork() {
    pid_t child = fork();
    if (child == 0) {
        CHECK_EQUAL(semaphore_signal(gate), KERN_INVALID_NAME);
        CHECK_EQUAL(semaphore_wait(create(1)), 0);
        CHECK_EQUAL(mach_thread_self(), pthread_mach_thread_np(pthread_self()));
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

int main() {
    gate = create(0);
    arrived = create(0);
    check_counting();
    check_fork();
    check_waking();
    check_interruptions();
    pthread_t waiter = start_waiter();
    CHECK_EQUAL(semaphore_destroy(mach_task_self(), gate), 0);
    CHECK_EQUAL(result_of(waiter), KERN_TERMINATED);
}
