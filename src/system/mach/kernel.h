// What Mach's objects get from living in a kernel. A Mach call may come from a signal handler, or
// while another thread is suspended at any instruction, so these never wait for malloc, and no
// handler runs in a thread that holds the lock. None of them changes errno.
#pragma once

#include "system/mach/mach.h"
#include "system/threads/futex.h"
#include "system/time/nanoseconds.h"

#include <stddef.h>

// One lock guards every object.
void kernel_lock();
void kernel_unlock();

// For `return kernel_leave(work())`.
static inline darwin_kern_return_t kernel_leave(darwin_kern_return_t result) {
    kernel_unlock();
    return result;
}

// A fork's child inherits no port: what was stored under an earlier epoch is void.
unsigned kernel_epoch();

// Zeroed memory, or null. These and all below need the lock.
void *kernel_allocate(size_t size);
void kernel_free(void *memory, size_t size);

struct kernel_waiter {
    struct kernel_waiter *next;
    pid_t thread;
    futex_word result;
};

struct kernel_queue {
    struct kernel_waiter *first;
};

constexpr uint64_t NO_DEADLINE = UINT64_MAX;

static inline uint64_t kernel_deadline_after(uint64_t nanoseconds) {
    return nanoseconds ? clock_nanoseconds(CLOCK_MONOTONIC) + nanoseconds : 0;
}

// Gives up the lock, for good, and sleeps. Returns what the waker gave, KERN_OPERATION_TIMED_OUT,
// or KERN_ABORTED after a signal. Whoever frees a queue wakes all its waiters first.
darwin_kern_return_t kernel_unlock_and_wait(struct kernel_queue *queue, uint64_t deadline);

// Wakes the thread that has waited longest, or only `thread` if that is not 0. False if none waits.
bool kernel_wake(struct kernel_queue *queue, pid_t thread, darwin_kern_return_t result);
void kernel_wake_all(struct kernel_queue *queue, darwin_kern_return_t result);
