// Shorthand for the kqueue tests.
#pragma once

#include "check.h"

#include <sys/event.h>
#include <unistd.h>

static inline int change(int queue, uintptr_t ident, int filter, int flags, unsigned fflags,
                         intptr_t data) {
    struct kevent entry = {ident, filter, flags, fflags, data};
    return kevent(queue, &entry, 1, nullptr, 0, nullptr);
}

#define ADD(queue, ident, filter, flags, fflags, data) \
    CHECK_EQUAL(change(queue, ident, filter, EV_ADD | (flags), fflags, data), 0)

static inline struct kevent next_event(int queue) {
    struct kevent event;
    CHECK_EQUAL(kevent(queue, nullptr, 0, &event, 1, &(struct timespec){20}), 1);
    return event;
}

// Takes whatever is ready now.
static inline int count_events(int queue) {
    struct kevent events[16];
    return kevent(queue, nullptr, 0, events, 16, &(struct timespec){});
}
