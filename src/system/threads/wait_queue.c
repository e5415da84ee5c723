#include "system/threads/wait_queue.h"

#include "system/threads/thread.h"

// A waker and a waiter that gives up race to move it out of WAITING. The winner unlinks it.
enum { WAITING, CHOSEN, WOKEN, LEAVING };

static bool claim(struct waiter *waiter, uint32_t state) {
    uint32_t waiting = WAITING;
    return atomic_compare_exchange_strong(&waiter->state, &waiting, state);
}

static void unlink_waiter(struct wait_queue *queue, const struct waiter *waiter) {
    if (waiter->earlier)
        waiter->earlier->later = waiter->later;
    else
        queue->first = waiter->later;
    *(waiter->later ? &waiter->later->earlier : &queue->last) = waiter->earlier;
}

void wait_queue_add(struct wait_queue *queue, struct waiter *waiter, const void *subject) {
    *waiter = (struct waiter){subject, current_thread->port, WAITING, .earlier = queue->last};
    if (queue->last)
        queue->last->later = waiter;
    else
        queue->first = waiter;
    queue->last = waiter;
}

int wait_queue_sleep(struct waiter *waiter, const struct deadline *deadline) {
    while (waiter->state == WAITING) {
        int error = futex_wait(&waiter->state, WAITING, FUTEX_IN_PROCESS, deadline);
        if (error == ETIMEDOUT || error == EINTR)
            return error;
    }
    futex_wait_while(&waiter->state, CHOSEN);
    return 0;
}

bool wait_queue_leave(struct wait_queue *queue, struct waiter *waiter) {
    if (!claim(waiter, LEAVING)) {
        futex_wait_while(&waiter->state, CHOSEN);
        return false;
    }
    futex_lock(&queue->lock, FUTEX_IN_PROCESS);
    unlink_waiter(queue, waiter);
    futex_unlock(&queue->lock, FUTEX_IN_PROCESS);
    return true;
}

static bool matches(const struct waiter *waiter, const void *subject, uint32_t thread_port) {
    return (!subject || waiter->subject == subject) &&
           (!thread_port || waiter->thread_port == thread_port);
}

// The chosen are let go only after the lock, since one of them may free the queue too.
int wait_queue_wake(struct wait_queue *queue, int count, const void *subject,
                    uint32_t thread_port) {
    struct waiter *chosen = nullptr, **end = &chosen;
    int woken = 0;
    futex_lock(&queue->lock, FUTEX_IN_PROCESS);
    for (struct waiter *waiter = queue->first; waiter && woken < count; waiter = waiter->later) {
        if (matches(waiter, subject, thread_port) && claim(waiter, CHOSEN)) {
            unlink_waiter(queue, waiter);
            *end = waiter;
            end = &waiter->later;
            woken++;
        }
    }
    *end = nullptr;
    futex_unlock(&queue->lock, FUTEX_IN_PROCESS);

    for (struct waiter *next; chosen; chosen = next) {
        next = chosen->later;
        futex_publish(&chosen->state, WOKEN);
    }
    return woken;
}

bool wait_queue_is_in_use(struct wait_queue *queue) {
    for (;; sched_yield()) {
        futex_lock(&queue->lock, FUTEX_IN_PROCESS);
        const struct waiter *waiter = queue->first;
        bool is_empty = !waiter;
        while (waiter && waiter->state == LEAVING)
            waiter = waiter->later;
        futex_unlock(&queue->lock, FUTEX_IN_PROCESS);
        if (is_empty || waiter)
            return !is_empty;
    }
}
