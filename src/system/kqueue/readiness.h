// What Linux's poll bits for a descriptor mean to Darwin. kqueue, poll and select share this.
#pragma once

#include "system/descriptors/descriptors.h"

#include <limits.h>
#include <poll.h>
#include <time.h>

// What to ask the host for. epoll's bits have the same values.
enum { HOST_READ_EVENTS = POLLIN | POLLRDHUP, HOST_WRITE_EVENTS = POLLOUT };

// One of our own descriptors becomes a number that is never open.
static inline int descriptor_to_poll(int descriptor) {
    return descriptor_has(descriptor, DESCRIPTOR_HIDDEN) ? INT_MAX : descriptor;
}

struct readiness {
    bool can_read, can_write, is_urgent;
    bool reading_ended, writing_ended;
};

struct readiness readiness_of(int descriptor, unsigned host_events);

// Turns the host's revents into the caller's result, or -1 with a Darwin errno. When that is 0, it
// must have set the descriptor of each entry that woke to -1, to leave it out of the next round.
typedef int poll_interpreter(struct pollfd *entries, unsigned count, void *context);

// Waits until `interpret` has a result, the time is up, or one of the program's handlers has run.
int poll_until_ready(struct pollfd *entries, unsigned count, const struct timespec *timeout,
                     const sigset_t *mask, poll_interpreter *interpret, void *context);
