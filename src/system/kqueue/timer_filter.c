// EVFILT_TIMER. A queue keeps its running timers in order of deadline, and one timerfd for the
// first.
#include "system/kqueue/queue.h"
#include "system/mach/mach.h"

#include <stdckdint.h>
#include <sys/timerfd.h>

enum {
    UNIT_FLAGS =
        DARWIN_NOTE_SECONDS | DARWIN_NOTE_USECONDS | DARWIN_NOTE_NSECONDS | DARWIN_NOTE_MACHTIME
};

// Setting a timerfd also makes it unreadable again.
static void set_alarm(struct kqueue *queue) {
    const struct knote *first = TAILQ_FIRST(&queue->timers);
    struct itimerspec alarm = {.it_value =
                                   timespec_of_nanoseconds(first ? first->timer.deadline : 0)};
    timerfd_settime(queue->timer.number, TFD_TIMER_ABSTIME, &alarm, nullptr);
}

static void start(struct kqueue *queue, struct knote *knote) {
    struct knote *earlier = TAILQ_LAST(&queue->timers, knote_list);
    while (earlier && earlier->timer.deadline > knote->timer.deadline)
        earlier = TAILQ_PREV(earlier, knote_list, filter_link);
    knote->timer.is_running = true;
    if (earlier) {
        TAILQ_INSERT_AFTER(&queue->timers, earlier, knote, filter_link);
    } else {
        TAILQ_INSERT_HEAD(&queue->timers, knote, filter_link);
        set_alarm(queue);
    }
}

static void unlist(struct kqueue *queue, struct knote *knote) {
    TAILQ_REMOVE(&queue->timers, knote, filter_link);
    knote->timer.is_running = false;
}

static void stop(struct kqueue *queue, struct knote *knote) {
    bool was_first = knote == TAILQ_FIRST(&queue->timers);
    if (knote->timer.is_running)
        unlist(queue, knote);
    if (was_first)
        set_alarm(queue);
}

void timers_expire(struct kqueue *queue) {
    uint64_t now = clock_nanoseconds(CLOCK_MONOTONIC);
    for (struct knote *knote; (knote = TAILQ_FIRST(&queue->timers));) {
        if (knote->timer.deadline > now)
            break;
        unlist(queue, knote);
        knote_set_active(queue, knote, true);
    }
    set_alarm(queue);
}

static int nanoseconds_of(const kevent_record *change, uint64_t *nanoseconds) {
    uint64_t amount = change->data > 0 ? change->data : 0, unit;
    switch (change->fflags & UNIT_FLAGS) {
    case DARWIN_NOTE_MACHTIME:
        *nanoseconds = mach_ticks_to_nanoseconds(amount);
        return 0;
    case DARWIN_NOTE_SECONDS:
        unit = NANOSECONDS_PER_SECOND;
        break;
    case 0:
        unit = NANOSECONDS_PER_MILLISECOND;
        break;
    case DARWIN_NOTE_USECONDS:
        unit = 1000;
        break;
    case DARWIN_NOTE_NSECONDS:
        unit = 1;
        break;
    default:
        return DARWIN_EINVAL;
    }
    return ckd_mul(nanoseconds, amount, unit) ? DARWIN_ERANGE : 0;
}

// What an absolute time is measured on.
static clockid_t clock_of(uint32_t notes) {
    if (!(notes & DARWIN_NOTE_MACHTIME))
        return CLOCK_REALTIME;
    return notes & DARWIN_NOTE_MACH_CONTINUOUS_TIME ? CLOCK_BOOTTIME : CLOCK_MONOTONIC;
}

// Any change restarts a timer, and discards an expiry that has not been reported.
static int touch(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    if ((change->fflags ^ knote->registered.fflags) & DARWIN_NOTE_ABSOLUTE)
        return DARWIN_EINVAL;
    uint64_t delay;
    int error = nanoseconds_of(change, &delay);
    if (error)
        return error;
    if (change->fflags & DARWIN_NOTE_ABSOLUTE) {
        uint64_t now = clock_nanoseconds(clock_of(change->fflags));
        delay = delay > now ? delay - now : 0;
    }
    delay = delay < INT64_MAX ? delay : INT64_MAX;

    stop(queue, knote);
    knote->timer.deadline = clock_nanoseconds(CLOCK_MONOTONIC) + delay;
    knote->timer.interval = knote->registered.flags & DARWIN_EV_ONESHOT ? 0 : delay;
    knote_set_active(queue, knote, delay == 0);
    if (delay)
        start(queue, knote);
    return 0;
}

static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    if (!queue->timer.number) {
        int error = queue_adopt(queue, &queue->timer, timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC),
                                0, TOKEN_TIMERS);
        if (error)
            return error;
    }
    knote->registered.flags |= DARWIN_EV_CLEAR;
    if (change->fflags & DARWIN_NOTE_ABSOLUTE)
        knote->registered.flags |= DARWIN_EV_ONESHOT;
    return touch(queue, knote, change);
}

// A repeating timer rests from its expiry until it is reported, with all the periods since.
static bool collect(struct kqueue *queue, struct knote *knote,
                    [[maybe_unused]] uint32_t host_events, kevent_record *event) {
    struct timer_state *timer = &knote->timer;
    event->data = 1;
    if (timer->interval) {
        event->data += (clock_nanoseconds(CLOCK_MONOTONIC) - timer->deadline) / timer->interval;
        timer->deadline += event->data * timer->interval;
        start(queue, knote);
    }
    return true;
}

const struct filter timer_filter = {attach, touch, stop, collect};
