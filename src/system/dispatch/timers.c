#include "system/dispatch/timers.h"

#include "system/core/errors.h"
#include "system/dispatch/clock.h"
#include "system/dispatch/queue.h"
#include "system/threads/threads.h"

#include <stdlib.h>

static struct {
    pthread_mutex_t lock;
    pthread_cond_t earliest_changed;
    struct timer **heap;
    size_t count, capacity;
    uint64_t sequence;
} timers;

static bool is_before(const struct timer *first, const struct timer *second) {
    return first->deadline != second->deadline ? first->deadline < second->deadline
                                               : first->sequence < second->sequence;
}

static void put(struct timer *timer, size_t position) {
    timers.heap[position] = timer;
    timer->position = position;
}

// Fills the heap's gap at `position`, moving it up or down to where the timer belongs.
static void settle(struct timer *timer, size_t position) {
    for (; position > 1 && is_before(timer, timers.heap[position / 2]); position /= 2)
        put(timers.heap[position / 2], position);
    for (size_t child; (child = position * 2) <= timers.count; position = child) {
        child += child < timers.count && is_before(timers.heap[child + 1], timers.heap[child]);
        if (!is_before(timers.heap[child], timer))
            break;
        put(timers.heap[child], position);
    }
    put(timer, position);
}

// In the child of a fork, a timer may still have its position in the parent's heap.
static bool is_in_heap(const struct timer *timer) {
    return timer->position && timer->position <= timers.count &&
           timers.heap[timer->position] == timer;
}

static void reschedule(struct timer *timer, uint64_t deadline) {
    if (is_in_heap(timer)) {
        struct timer *last = timers.heap[timers.count--];
        if (last != timer)
            settle(last, timer->position);
    }
    timer->position = 0;
    timer->deadline = deadline;
    timer->sequence = timers.sequence++;
    if (deadline == FOREVER)
        return;
    if (++timers.count >= timers.capacity) {
        timers.capacity = 2 * timers.capacity + 16;
        timers.heap = reallocarray(timers.heap, timers.capacity, sizeof *timers.heap);
        if (!timers.heap)
            stop_program("dispatch: out of memory");
    }
    settle(timer, timers.count);
}

static void fire_due_timers(uint64_t now) {
    while (timers.count && timers.heap[1]->deadline <= now) {
        struct timer *timer = timers.heap[1];
        uint64_t expirations = (now - timer->deadline) / timer->interval + 1;
        bool repeats = timer->interval < INT64_MAX;
        reschedule(timer, repeats ? timer->deadline + expirations * timer->interval : FOREVER);
        timer->fire(timer, expirations);
    }
}

// A timer with a tiny interval is always due. Without a rest, nobody else would get the lock.
static uint64_t next_wake_up() {
    enum { REST_NANOSECONDS = 50000 };
    if (!timers.count)
        return FOREVER;
    const struct timer *first = timers.heap[1];
    return first->deadline + (first->interval < REST_NANOSECONDS ? REST_NANOSECONDS : 0);
}

static void *keep_time(void *unused) {
    pthread_mutex_lock(&timers.lock);
    while (true) {
        fire_due_timers(current_deadline());
        wait_until(&timers.earliest_changed, &timers.lock, next_wake_up());
    }
    return unused;
}

static void forget_timers() { timers = (typeof(timers)){}; }

static void watch_for_fork() { pthread_atfork(nullptr, nullptr, forget_timers); }

void set_timer(struct timer *timer, uint64_t deadline, uint64_t interval) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_fork);
    pthread_mutex_lock(&timers.lock);
    if (!timers.heap && deadline != FOREVER && threads_start_helper(keep_time, nullptr) != 0)
        stop_program("dispatch: cannot start the timers' thread");
    timer->interval = interval ? interval : 1;
    reschedule(timer, deadline);
    if (timer->position == 1)
        pthread_cond_signal(&timers.earliest_changed);
    pthread_mutex_unlock(&timers.lock);
}

struct delayed_work {
    struct timer timer;
    struct work *work;
};

static void submit_delayed(struct timer *timer, [[maybe_unused]] uint64_t expirations) {
    submit_work(((struct delayed_work *)timer)->work);
    free(timer);
}

static void submit_after(uint64_t when, struct work *work) {
    uint64_t deadline = deadline_of(when);
    if (deadline <= current_deadline()) {
        submit_work(work);
        return;
    }
    struct delayed_work *delayed = dispatch_allocate(sizeof *delayed);
    *delayed = (struct delayed_work){{submit_delayed}, work};
    set_timer(&delayed->timer, deadline, FOREVER);
}

void darwin_dispatch_after(uint64_t when, struct queue *queue, const void *block) {
    if (when != FOREVER)
        submit_after(when, new_block_work(queue, block));
}

void darwin_dispatch_after_f(uint64_t when, struct queue *queue, void *context,
                             dispatch_function *function) {
    if (when != FOREVER)
        submit_after(when, new_work(queue, context, function));
}
