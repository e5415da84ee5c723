// Threads that wait for something, first come first served. Each sleeps on a word of its own, so a
// waker can choose whom to wake, and a woken thread never touches the queue again: whoever woke it
// may free the queue at once.
#pragma once

#include "system/threads/futex.h"

struct waiter {
    const void *subject; // what it waits for or with
    uint32_t thread_port;
    futex_word state;
    struct waiter *earlier, *later;
};

// All zeros is an empty queue.
struct wait_queue {
    futex_word lock;
    struct waiter *_Atomic first;
    struct waiter *last;
};

// Adds the calling thread. The caller holds the queue's lock.
void wait_queue_add(struct wait_queue *queue, struct waiter *waiter, const void *subject);

// Returns 0 if woken; otherwise the host's ETIMEDOUT or EINTR, still in the queue.
int wait_queue_sleep(struct waiter *waiter, const struct deadline *deadline);

// Returns false if it is too late: the waiter has been woken.
bool wait_queue_leave(struct wait_queue *queue, struct waiter *waiter);

// Wakes up to `count` waiters and returns how many. A subject or port of 0 matches any.
int wait_queue_wake(struct wait_queue *queue, int count, const void *subject, uint32_t thread_port);

// Whether any thread waits. If not, those that were leaving have left when this returns.
bool wait_queue_is_in_use(struct wait_queue *queue);
