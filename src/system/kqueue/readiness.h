// What Linux's poll bits for a descriptor mean to Darwin. kqueue, poll and select share this.
#pragma once

#include "system/descriptors/descriptors.h"

#include <limits.h>
#include <poll.h>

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
unsigned host_read_events_now(int descriptor);
