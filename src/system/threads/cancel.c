// Cancellation. glibc's own would unwind the program's frames, which Darwin's never does, and would
// act inside any of our functions that happens to read or close something. Ours acts only at the
// entry and the exit of the exports that are cancellation points.
#include "system/threads/thread.h"

#include <signal.h>
#include <unistd.h>

enum { FIRST_PAUSE_MICROSECONDS = 500, LONGEST_PAUSE_MICROSECONDS = 100000 };

static bool must_exit(const struct thread *thread) {
    return thread->cancel_requested && !thread->cancel_disabled && !thread->is_exiting;
}

void darwin_pthread_testcancel() {
    if (must_exit(current_thread))
        darwin_pthread_exit(DARWIN_PTHREAD_CANCELED);
}

bool thread_is_being_cancelled() {
    return must_exit(current_thread) && current_thread->in_cancellation_point;
}

// A call that has done its work returns the result; the next cancellation point acts.
long thread_call_cancellable(long a, long b, long c, long d, long e, long f,
                             thread_blocking_call *function) {
    struct thread *self = current_thread;
    darwin_pthread_testcancel();
    bool was_inside = atomic_load_explicit(&self->in_cancellation_point, memory_order_relaxed);
    atomic_store_explicit(&self->in_cancellation_point, true, memory_order_relaxed);
    long result = function(a, b, c, d, e, f);
    atomic_store_explicit(&self->in_cancellation_point, was_inside, memory_order_relaxed);
    if (((int)result == -1 || self->was_interrupted) && errno == DARWIN_EINTR)
        darwin_pthread_testcancel();
    return result;
}

// Not every function says so with -1: sleep returns the time that is left.
static void note_interruption([[maybe_unused]] int host_signal) {
    current_thread->was_interrupted = true;
}

// Returns whether the thread has yet to act on its cancellation.
static bool interrupt_if_waiting(const struct thread *thread) {
    registry_lock();
    bool is_pending = registry_has(thread) && thread->cancel_requested && !thread->is_exiting;
    if (is_pending && !thread->cancel_disabled && thread->in_cancellation_point)
        tgkill(getpid(), thread->host_id, CANCEL_SIGNAL);
    registry_unlock();
    return is_pending;
}

// One signal is not enough: it may arrive after the thread has checked, but before it sleeps.
static void *keep_interrupting(void *thread) {
    for (unsigned pause = FIRST_PAUSE_MICROSECONDS; interrupt_if_waiting(thread);) {
        usleep(pause);
        pause *= pause < LONGEST_PAUSE_MICROSECONDS ? 2 : 1;
    }
    return nullptr;
}

int darwin_pthread_cancel(struct thread *thread) {
    registry_lock();
    bool is_known = registry_has(thread);
    bool is_news = is_known && !atomic_exchange(&thread->cancel_requested, true);
    registry_unlock();
    if (!is_known)
        return DARWIN_ESRCH;
    if (!is_news || thread == current_thread)
        return 0;
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_ONSTACK};
    sigaction(CANCEL_SIGNAL, &action, nullptr);
    return threads_start_helper(keep_interrupting, thread);
}

int darwin_pthread_setcancelstate(int state, int *old) {
    if (state != DARWIN_PTHREAD_CANCEL_ENABLE && state != DARWIN_PTHREAD_CANCEL_DISABLE)
        return DARWIN_EINVAL;
    struct thread *self = current_thread;
    if (old)
        *old = self->cancel_disabled ? DARWIN_PTHREAD_CANCEL_DISABLE : DARWIN_PTHREAD_CANCEL_ENABLE;
    self->cancel_disabled = state == DARWIN_PTHREAD_CANCEL_DISABLE;
    return 0;
}

// On Darwin too, asynchronous cancellation waits for a cancellation point.
int darwin_pthread_setcanceltype(int type, int *old) {
    if (type != DARWIN_PTHREAD_CANCEL_DEFERRED && type != DARWIN_PTHREAD_CANCEL_ASYNCHRONOUS)
        return DARWIN_EINVAL;
    struct thread *self = current_thread;
    if (old)
        *old = self->cancel_asynchronous ? DARWIN_PTHREAD_CANCEL_ASYNCHRONOUS
                                         : DARWIN_PTHREAD_CANCEL_DEFERRED;
    self->cancel_asynchronous = type == DARWIN_PTHREAD_CANCEL_ASYNCHRONOUS;
    return 0;
}
