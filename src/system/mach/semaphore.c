#include "system/mach/semaphore.h"

#include "system/mach/rights.h"

enum { LAST_SYNC_POLICY = 7 };

static darwin_kern_return_t find(darwin_mach_port_t name, struct object **semaphore) {
    *semaphore = object_named(name);
    if (!*semaphore)
        return is_permanent_name(name) ? DARWIN_KERN_INVALID_ARGUMENT : DARWIN_KERN_INVALID_NAME;
    if ((*semaphore)->kind != OBJECT_SEMAPHORE)
        return DARWIN_KERN_INVALID_ARGUMENT;
    return (*semaphore)->is_dead ? DARWIN_KERN_TERMINATED : DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_semaphore_create(darwin_mach_port_t task, darwin_mach_port_t *name,
                                             int policy, int value) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (value < 0 || (unsigned)policy > LAST_SYNC_POLICY)
        return DARWIN_KERN_INVALID_ARGUMENT;
    kernel_lock();
    struct object *semaphore = object_create(OBJECT_SEMAPHORE);
    if (!semaphore)
        return kernel_leave(DARWIN_KERN_RESOURCE_SHORTAGE);
    semaphore->references = 1;
    semaphore->count = value;
    *name = semaphore->name;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_semaphore_destroy(darwin_mach_port_t task, darwin_mach_port_t name) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    kernel_lock();
    struct object *semaphore;
    if (find(name, &semaphore))
        return kernel_leave(DARWIN_KERN_INVALID_ARGUMENT);
    semaphore->references--;
    object_kill(semaphore);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

static darwin_kern_return_t signal_one(darwin_mach_port_t name) {
    struct object *semaphore;
    darwin_kern_return_t error = find(name, &semaphore);
    if (!error && !kernel_wake(&semaphore->waiters, 0, DARWIN_KERN_SUCCESS))
        semaphore->count++;
    return error;
}

darwin_kern_return_t darwin_semaphore_signal(darwin_mach_port_t name) {
    kernel_lock();
    return kernel_leave(signal_one(name));
}

darwin_kern_return_t darwin_semaphore_signal_all(darwin_mach_port_t name) {
    kernel_lock();
    struct object *semaphore;
    darwin_kern_return_t error = find(name, &semaphore);
    if (!error) {
        kernel_wake_all(&semaphore->waiters, DARWIN_KERN_SUCCESS);
        semaphore->count = 0;
    }
    return kernel_leave(error);
}

darwin_kern_return_t darwin_semaphore_signal_thread(darwin_mach_port_t name,
                                                    darwin_mach_port_t thread) {
    if (thread && !mach_thread_of_name(thread))
        return DARWIN_KERN_INVALID_ARGUMENT;
    kernel_lock();
    struct object *semaphore;
    darwin_kern_return_t error = find(name, &semaphore);
    if (!error &&
        !kernel_wake(&semaphore->waiters, mach_thread_of_name(thread), DARWIN_KERN_SUCCESS))
        error = DARWIN_KERN_NOT_WAITING;
    return kernel_leave(error);
}

// Whoever sees `signalled` signalled also sees this thread waiting.
static darwin_kern_return_t wait_until(darwin_mach_port_t name, const darwin_mach_port_t *signalled,
                                       uint64_t deadline) {
    kernel_lock();
    struct object *semaphore;
    darwin_kern_return_t error = find(name, &semaphore);
    if (!error && signalled)
        error = signal_one(*signalled);
    if (error)
        return kernel_leave(error);
    if (semaphore->count == 0)
        return kernel_unlock_and_wait(&semaphore->waiters, deadline);
    semaphore->count--;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

static darwin_kern_return_t wait_for(darwin_mach_port_t name, const darwin_mach_port_t *signalled,
                                     uint64_t seconds, unsigned nanoseconds) {
    if (nanoseconds >= NANOSECONDS_PER_SECOND)
        return DARWIN_KERN_INVALID_VALUE;
    return wait_until(name, signalled,
                      kernel_deadline_after(seconds * NANOSECONDS_PER_SECOND + nanoseconds));
}

darwin_kern_return_t darwin_semaphore_wait(darwin_mach_port_t name) {
    return wait_until(name, nullptr, NO_DEADLINE);
}

darwin_kern_return_t darwin_semaphore_wait_signal(darwin_mach_port_t name,
                                                  darwin_mach_port_t signalled) {
    return wait_until(name, &signalled, NO_DEADLINE);
}

darwin_kern_return_t darwin_semaphore_timedwait_trap(darwin_mach_port_t name, unsigned seconds,
                                                     int nanoseconds) {
    return wait_for(name, nullptr, seconds, nanoseconds);
}

darwin_kern_return_t darwin_semaphore_timedwait_signal_trap(darwin_mach_port_t name,
                                                            darwin_mach_port_t signalled,
                                                            unsigned seconds, int nanoseconds) {
    return wait_for(name, &signalled, seconds, nanoseconds);
}

darwin_kern_return_t darwin_semaphore_timedwait(darwin_mach_port_t name,
                                                darwin_mach_timespec_t time) {
    return wait_for(name, nullptr, time.tv_sec, time.tv_nsec);
}

darwin_kern_return_t darwin_semaphore_timedwait_signal(darwin_mach_port_t name,
                                                       darwin_mach_port_t signalled,
                                                       darwin_mach_timespec_t time) {
    return wait_for(name, &signalled, time.tv_sec, time.tv_nsec);
}
