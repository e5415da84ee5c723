// Condition variables. A private one is a queue of its waiters. One that processes share cannot
// point at their stacks, so it counts its signals, and waiters sleep until the count moves.
#include "system/threads/attribute_fields.h"
#include "system/threads/mutex.h"
#include "system/threads/thread.h"
#include "system/threads/wait_queue.h"

#include <limits.h>

struct condition {
    long signature;
    bool is_shared;
    futex_word signal_count;
    struct wait_queue queue;
};

static_assert(sizeof(struct condition) <= sizeof(darwin_pthread_cond_t), "fits");

static bool is_condition(const struct condition *condition) {
    return condition->signature == DARWIN__PTHREAD_COND_SIG_init;
}

int darwin_pthread_cond_init(struct condition *condition,
                             const struct sharing_attributes *attributes) {
    *condition = (struct condition){
        .signature = DARWIN__PTHREAD_COND_SIG_init,
        .is_shared = attributes && attributes->sharing == DARWIN_PTHREAD_PROCESS_SHARED,
    };
    return 0;
}

int darwin_pthread_cond_destroy(struct condition *condition) {
    if (!is_condition(condition))
        return DARWIN_EINVAL;
    if (wait_queue_is_in_use(&condition->queue))
        return DARWIN_EBUSY;
    condition->signature = 0;
    return 0;
}

// Both return with the mutex held again. A waiter that was woken is not cancelled, or the signal
// that it took would be lost.
static int wait_shared(struct condition *condition, struct mutex *mutex,
                       const struct deadline *deadline) {
    uint32_t seen = condition->signal_count;
    unsigned depth;
    int error = mutex_leave(mutex, &depth);
    if (error)
        return error;
    error = futex_wait(&condition->signal_count, seen, FUTEX_ACROSS_PROCESSES, deadline);
    mutex_return(mutex, depth);
    if (error == EINTR && thread_is_being_cancelled())
        darwin_pthread_testcancel();
    return error == ETIMEDOUT ? DARWIN_ETIMEDOUT : 0;
}

// All who wait at one time must use the same mutex.
static bool join_waiters(struct wait_queue *queue, struct waiter *waiter, struct mutex *mutex) {
    futex_lock(&queue->lock, FUTEX_IN_PROCESS);
    bool agrees = !queue->last || queue->last->subject == mutex;
    if (agrees)
        wait_queue_add(queue, waiter, mutex);
    futex_unlock(&queue->lock, FUTEX_IN_PROCESS);
    return agrees;
}

static int wait_private(struct wait_queue *queue, struct mutex *mutex,
                        const struct deadline *deadline) {
    struct waiter waiter;
    if (!join_waiters(queue, &waiter, mutex))
        return DARWIN_EINVAL;
    unsigned depth;
    int error = mutex_leave(mutex, &depth);
    if (error) {
        wait_queue_leave(queue, &waiter);
        return error;
    }
    do
        error = wait_queue_sleep(&waiter, deadline);
    while (error == EINTR && !thread_is_being_cancelled());
    bool gave_up = error && wait_queue_leave(queue, &waiter);
    mutex_return(mutex, depth);
    if (gave_up && error == EINTR)
        darwin_pthread_testcancel();
    return gave_up ? DARWIN_ETIMEDOUT : 0;
}

static int wait_until(struct condition *condition, struct mutex *mutex,
                      const struct deadline *deadline) {
    if (!is_condition(condition))
        return DARWIN_EINVAL;
    return condition->is_shared ? wait_shared(condition, mutex, deadline)
                                : wait_private(&condition->queue, mutex, deadline);
}

int darwin_pthread_cond_wait(struct condition *condition, struct mutex *mutex) {
    return wait_until(condition, mutex, nullptr);
}

static bool is_time(const struct timespec *time) {
    return time->tv_nsec >= 0 && time->tv_nsec < 1000000000;
}

int darwin_pthread_cond_timedwait(struct condition *condition, struct mutex *mutex,
                                  const struct timespec *time) {
    if (!time)
        return wait_until(condition, mutex, nullptr);
    if (!is_time(time))
        return DARWIN_EINVAL;
    if (time->tv_sec < 0)
        return DARWIN_ETIMEDOUT;
    return wait_until(condition, mutex, &(struct deadline){CLOCK_REALTIME, *time});
}

int darwin_pthread_cond_timedwait_relative_np(struct condition *condition, struct mutex *mutex,
                                              const struct timespec *time) {
    if (!time)
        return wait_until(condition, mutex, nullptr);
    if (!is_time(time) || time->tv_sec < 0)
        return DARWIN_EINVAL;
    struct deadline deadline = deadline_after(time->tv_sec, time->tv_nsec);
    return wait_until(condition, mutex, &deadline);
}

static int wake(struct condition *condition, int count, uint32_t thread_port) {
    if (!is_condition(condition))
        return DARWIN_EINVAL;
    if (condition->is_shared) {
        condition->signal_count++;
        futex_wake(&condition->signal_count, thread_port ? INT_MAX : count, FUTEX_ACROSS_PROCESSES);
    } else if (condition->queue.first) {
        wait_queue_wake(&condition->queue, count, nullptr, thread_port);
    }
    return 0;
}

int darwin_pthread_cond_signal(struct condition *condition) { return wake(condition, 1, 0); }
int darwin_pthread_cond_broadcast(struct condition *condition) {
    return wake(condition, INT_MAX, 0);
}

int darwin_pthread_cond_signal_thread_np(struct condition *condition, struct thread *thread) {
    uint32_t port = thread ? darwin_pthread_mach_thread_np(thread) : 0;
    return thread && !port ? DARWIN_ESRCH : wake(condition, 1, port);
}
