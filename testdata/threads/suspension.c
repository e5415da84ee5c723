// Stopping a thread, and reading and writing its registers.
#include <concurrency.h>
#include <mach/mach.h>
#include <signal.h>
#include <stdatomic.h>

#ifdef __x86_64__
typedef x86_thread_state64_t registers;
enum { FLAVOR = x86_THREAD_STATE64, PUSHED_BY_CALL = 8 };
#define SP __rsp
#define PC __rip
#else
typedef arm_thread_state64_t registers;
enum { FLAVOR = ARM_THREAD_STATE64, PUSHED_BY_CALL = 0 };
#define SP __sp
#define PC __pc
#endif

static atomic_long spins;

static void *spin(void *unused) {
    for (;;)
        spins++;
}

static void wait_for_progress() {
    for (long before = spins; spins == before;)
        usleep(100);
}

static void check_stopped() {
    long before = spins;
    usleep(3000);
    CHECK_EQUAL(spins, before);
}

static void *suspend_self(void *unused) { return (void *)(long)thread_suspend(mach_thread_self()); }
static void *sleep_briefly(void *unused) { return (void *)(long)usleep(30000); }
static void end_thread() { pthread_exit((void *)6); }

int main() {
    sigsetmask(-1);
    pthread_t thread;
    CHECK_EQUAL(pthread_create_suspended_np(&thread, nullptr, spin, nullptr), 0);
    thread_t port = pthread_mach_thread_np(thread);
    check_stopped();
    CHECK_EQUAL(spins, 0);
    CHECK_EQUAL(thread_resume(port), KERN_SUCCESS);
    CHECK_EQUAL(thread_resume(port), KERN_FAILURE);
    wait_for_progress();

    for (int i = 0; i < 20; i++)
        CHECK(thread_suspend(port) == KERN_SUCCESS && thread_resume(port) == KERN_SUCCESS);
    CHECK(thread_suspend(port) == KERN_SUCCESS && thread_suspend(port) == KERN_SUCCESS);
    CHECK_EQUAL(thread_resume(port), KERN_SUCCESS);
    check_stopped();

    registers state;
    mach_msg_type_number_t count = sizeof state / sizeof(int);
    CHECK_EQUAL(thread_get_state(port, FLAVOR, (thread_state_t)&state, &count), KERN_SUCCESS);
    CHECK((uintptr_t)pthread_get_stackaddr_np(thread) - state.SP < 4096);
    state.SP = ((state.SP - 256) & -16) - PUSHED_BY_CALL;
    state.PC = (uintptr_t)end_thread;
    CHECK_EQUAL(thread_set_state(port, FLAVOR, (thread_state_t)&state, count), KERN_SUCCESS);
    CHECK_EQUAL(thread_resume(port), KERN_SUCCESS);
    CHECK_EQUAL(finish(thread), 6);

    thread = start(sleep_briefly, nullptr);
    port = pthread_mach_thread_np(thread);
    while (thread_suspend(port) == KERN_SUCCESS && thread_resume(port) == KERN_SUCCESS)
        usleep(2000);
    CHECK_EQUAL(finish(thread), 0);

    thread = start(suspend_self, nullptr);
    while (thread_resume(pthread_mach_thread_np(thread)) != KERN_SUCCESS)
        usleep(100);
    CHECK_EQUAL(finish(thread), KERN_SUCCESS);
}
