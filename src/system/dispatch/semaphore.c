#include "system/dispatch/clock.h"
#include "system/dispatch/object.h"

#include <errno.h>
#include <semaphore.h>

struct semaphore {
    struct object object;
    _Atomic long value; // below zero, it counts the waiters
    long initial_value;
    sem_t wakeups;
};

static void destroy_semaphore(struct object *object) {
    struct semaphore *semaphore = (struct semaphore *)object;
    if (semaphore->value < semaphore->initial_value)
        dispatch_misused("Semaphore object deallocated while in use");
}

struct semaphore *darwin_dispatch_semaphore_create(long value) {
    static const struct object_type type = {destroy_semaphore};
    if (value < 0)
        return nullptr;
    struct semaphore *semaphore = new_object(&type, sizeof *semaphore, nullptr);
    semaphore->value = semaphore->initial_value = value;
    sem_init(&semaphore->wakeups, 0, 0);
    return semaphore;
}

long darwin_dispatch_semaphore_signal(struct semaphore *semaphore) {
    if (semaphore->value++ >= 0)
        return 0;
    sem_post(&semaphore->wakeups);
    return 1;
}

static bool await_wakeup(struct semaphore *semaphore, uint64_t deadline) {
    struct timespec host = timespec_of_nanoseconds(deadline);
    int before = errno, result;
    do
        result = deadline == FOREVER ? sem_wait(&semaphore->wakeups)
                                     : sem_clockwait(&semaphore->wakeups, CLOCK_MONOTONIC, &host);
    while (result < 0 && errno == EINTR);
    errno = before;
    return result == 0;
}

long darwin_dispatch_semaphore_wait(struct semaphore *semaphore, uint64_t timeout) {
    if (semaphore->value-- > 0 || (timeout && await_wakeup(semaphore, deadline_of(timeout))))
        return 0;
    for (long value = semaphore->value; value < 0;)
        if (atomic_compare_exchange_weak(&semaphore->value, &value, value + 1))
            return TIMED_OUT;
    // A signal has already counted on this waiter.
    await_wakeup(semaphore, FOREVER);
    return 0;
}
