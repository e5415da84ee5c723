// kevent and kevent64: apply the changes, wait, and hand out what happened.
#include "system/kqueue/queue.h"
#include "system/signals/signals.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ENTRIES_ON_STACK = 128, FIXED_TOKEN_COUNT = TOKEN_SIGNALS + 1 };

// What one epoll call fills. It holds all that can be ready, since Darwin reports all in one call.
struct batch {
    struct epoll_event *ready;
    int room;
    struct epoll_event on_stack[ENTRIES_ON_STACK];
};

static void open_batch(struct batch *batch, const struct kqueue *queue, int room) {
    int most = MIN(room, (int)queue->knote_count + FIXED_TOKEN_COUNT);
    struct epoll_event *larger = most > ENTRIES_ON_STACK ? malloc(most * sizeof *larger) : nullptr;
    batch->ready = larger ? larger : batch->on_stack;
    batch->room = larger ? most : MIN(room, ENTRIES_ON_STACK);
}

static void close_batch(struct batch *batch) {
    if (batch->ready != batch->on_stack)
        free(batch->ready);
}

// A struct kevent is the start of a struct kevent64_s, so the two calls differ in size alone.
struct call {
    bool is_wide;
    const void *changes;
    int change_count;
    void *events;
    int room, count;
};

static kevent_record read_change(const struct call *call, int index) {
    if (call->is_wide)
        return ((const kevent_record *)call->changes)[index];
    kevent_record change = {};
    memcpy(&change, (const struct darwin_kevent *)call->changes + index,
           sizeof(struct darwin_kevent));
    return change;
}

static void emit(struct call *call, const kevent_record *event) {
    if (call->is_wide)
        ((kevent_record *)call->events)[call->count++] = *event;
    else
        memcpy((struct darwin_kevent *)call->events + call->count++, event,
               sizeof(struct darwin_kevent));
}

// An error goes in the event list while that has room. After that it ends the call.
static int apply_changes(struct kqueue *queue, struct call *call) {
    for (int i = 0; i < call->change_count; i++) {
        kevent_record change = read_change(call, i);
        int error = knote_change(queue, &change);
        if (call->count < call->room && (error || change.flags & DARWIN_EV_RECEIPT)) {
            change.flags |= DARWIN_EV_ERROR;
            change.data = error;
            emit(call, &change);
        } else if (error) {
            return error;
        }
    }
    return 0;
}

// Without epoll_pwait2, which came with Linux 5.11, a timeout is rounded up to milliseconds.
static int wait_on_epoll(int epoll, struct epoll_event *ready, int room, uint64_t nanoseconds) {
    static atomic_bool host_lacks_pwait2;
    if (nanoseconds == FOREVER)
        return syscall(SYS_epoll_pwait, epoll, ready, room, -1, nullptr, 0);
    if (nanoseconds && !host_lacks_pwait2) {
        struct timespec timeout = timespec_of_nanoseconds(nanoseconds);
        int count = syscall(SYS_epoll_pwait2, epoll, ready, room, &timeout, nullptr, 0);
        if (count >= 0 || (errno != ENOSYS && errno != EPERM))
            return count;
        host_lacks_pwait2 = true;
    }
    uint64_t rounded_up =
        (nanoseconds + NANOSECONDS_PER_MILLISECOND - 1) / NANOSECONDS_PER_MILLISECOND;
    int milliseconds = rounded_up < INT_MAX ? rounded_up : INT_MAX;
    return syscall(SYS_epoll_pwait, epoll, ready, room, milliseconds, nullptr, 0);
}

static void report(struct kqueue *queue, struct call *call, struct knote *knote, uint32_t events) {
    kevent_record event;
    if (knote_report(queue, knote, events, &event))
        emit(call, &event);
}

static void handle_knote(struct kqueue *queue, struct call *call, const struct epoll_event *ready) {
    struct knote *knote = knote_of_token(ready->data.u64);
    if (knote && knote->filter == &stream_filter)
        report(queue, call, knote, ready->events);
    else if (knote)
        knote_set_active(queue, knote, true);
}

static void drain_lane(struct kqueue *queue, struct call *call, int lane, int room) {
    struct batch batch;
    open_batch(&batch, queue, room);
    int count = wait_on_epoll(queue->lanes[lane].number, batch.ready, batch.room, 0);
    for (int i = 0; i < count; i++)
        handle_knote(queue, call, &batch.ready[i]);
    close_batch(&batch);
}

// A knote that stays active goes to the back of the list, and is not reported twice.
static void drain_active_list(struct kqueue *queue, struct call *call) {
    const struct knote *last = TAILQ_LAST(&queue->active, knote_list);
    for (struct knote *knote = nullptr; knote != last && call->count < call->room;) {
        knote = TAILQ_FIRST(&queue->active);
        report(queue, call, knote, 0);
    }
}

// epoll gives an edge only once, so every entry taken from it must find room in the event list.
static void handle_batch(struct kqueue *queue, struct call *call, const struct epoll_event *ready,
                         int count) {
    for (int i = 0; i < count; i++) {
        uint64_t token = ready[i].data.u64;
        if (token < LANE_COUNT)
            drain_lane(queue, call, token, call->room - call->count - (count - i - 1));
        else if (token == TOKEN_TIMERS)
            timers_expire(queue);
        else if (token == TOKEN_FILE_CHANGES)
            vnodes_read_changes(queue);
        else if (token == TOKEN_SIGNALS)
            signal_filters_update(queue);
        else if (token != TOKEN_DOORBELL)
            handle_knote(queue, call, &ready[i]);
    }
    drain_active_list(queue, call);
}

// Lets go of the queue while it sleeps. Returns a Darwin error.
static int wait_once(struct kqueue *queue, struct call *call, uint64_t nanoseconds, int *woken) {
    struct batch batch;
    open_batch(&batch, queue, call->room);
    queue->waiters++;
    queue_unlock(queue);
    *woken = wait_on_epoll(queue->lanes[0].number, batch.ready, batch.room, nanoseconds);
    int error = *woken < 0 ? errno_to_darwin(errno) : 0;
    queue_lock(queue);
    queue->waiters--;
    if (queue->references)
        handle_batch(queue, call, batch.ready, *woken);
    close_batch(&batch);
    return queue->references ? error : DARWIN_EBADF;
}

static int wait_for_events(struct kqueue *queue, struct call *call, struct deadline deadline) {
    unsigned handled = signals_handled_count();
    for (;;) {
        int woken, error = wait_once(queue, call, deadline.left, &woken);
        if (call->count)
            return 0;
        // Only a handler interrupts: not a stop, nor a signal that we catch just to report it.
        if (error && (error != DARWIN_EINTR || signals_handled_count() != handled))
            return error;
        deadline_update(&deadline);
        if (!woken && !deadline.left)
            return 0;
    }
}

static int perform(struct kqueue *queue, struct call *call, unsigned flags,
                   const struct timespec *timeout) {
    const struct timespec no_time = {};
    if (flags & DARWIN_KEVENT_FLAG_IMMEDIATE)
        timeout = &no_time;
    if (flags & ~(DARWIN_KEVENT_FLAG_IMMEDIATE | DARWIN_KEVENT_FLAG_ERROR_EVENTS) ||
        !is_valid_timeout(timeout))
        return darwin_fail(DARWIN_EINVAL);
    if (!queue)
        return darwin_fail(DARWIN_EBADF);
    if ((call->change_count > 0 && !call->changes) || (call->room > 0 && !call->events))
        return darwin_fail(DARWIN_EFAULT);

    int errno_before = errno;
    queue_lock(queue);
    int error = queue->references ? apply_changes(queue, call) : DARWIN_EBADF;
    if (!error && !call->count && call->room > 0 && !(flags & DARWIN_KEVENT_FLAG_ERROR_EVENTS))
        error = wait_for_events(queue, call, deadline_after(timeout));
    queue_unlock(queue);
    errno = error ? error : errno_before;
    return error ? -1 : call->count;
}

int kqueue_private_kevent(struct kqueue *queue, const struct darwin_kevent *changes,
                          int change_count, struct darwin_kevent *events, int room,
                          const struct timespec *timeout) {
    return perform(queue, &(struct call){false, changes, change_count, events, room}, 0, timeout);
}

// Flattened, because each return that follows a system call is mispredicted.
[[gnu::flatten]] int darwin_kevent(int descriptor, const struct darwin_kevent *changes,
                                   int change_count, struct darwin_kevent *events, int room,
                                   const struct timespec *timeout) {
    return kqueue_private_kevent(queue_of(descriptor), changes, change_count, events, room,
                                 timeout);
}

int darwin_kevent64(int descriptor, const kevent_record *changes, int change_count,
                    kevent_record *events, int room, unsigned flags,
                    const struct timespec *timeout) {
    struct call call = {true, changes, change_count, events, room};
    return perform(queue_of(descriptor), &call, flags, timeout);
}
