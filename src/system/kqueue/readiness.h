// What Linux's poll bits for a descriptor mean to Darwin. poll and kqueue share this, as they do
// in Darwin's kernel.
#pragma once

#include <poll.h>
#include <stdbool.h>

// What to ask the host for. epoll's bits have the same values.
enum { HOST_READ_EVENTS = POLLIN | POLLRDHUP, HOST_WRITE_EVENTS = POLLOUT };

struct readiness {
    bool can_read, can_write, is_urgent;
    bool reading_ended, writing_ended;
};

struct readiness readiness_of(int descriptor, unsigned host_events);
unsigned host_read_events_now(int descriptor);
