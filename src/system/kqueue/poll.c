// Darwin builds poll on kqueue, so its answers differ from Linux's: the end of a stream is readable
// as well as hung up, a hung-up descriptor is never writable, and POLLERR is not used.
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/kqueue/abi.h"
#include "system/kqueue/readiness.h"
#include "system/time/nanoseconds.h"

#include <stdlib.h>

enum {
    ENTRIES_ON_STACK = 128,
    MOST_ENTRIES = 10240, // OPEN_MAX
    READ_EVENTS = DARWIN_POLLIN | DARWIN_POLLRDNORM,
    URGENT_EVENTS = DARWIN_POLLPRI | DARWIN_POLLRDBAND,
    WRITE_EVENTS = DARWIN_POLLOUT | DARWIN_POLLWRBAND,
    FILE_EVENTS = DARWIN_POLLEXTEND | DARWIN_POLLATTRIB | DARWIN_POLLNLINK | DARWIN_POLLWRITE,
    NEEDS_READ_FILTER = READ_EVENTS | URGENT_EVENTS | DARWIN_POLLHUP,
};

static struct pollfd entry_to_host(const struct darwin_pollfd *entry) {
    if (entry->fd >= 0 && entry->events & FILE_EVENTS)
        stop_program("poll: POLLEXTEND, POLLATTRIB, POLLNLINK and POLLWRITE are not supported");
    short events = (entry->events & NEEDS_READ_FILTER ? POLLRDHUP : 0) |
                   (entry->events & READ_EVENTS ? POLLIN : 0) |
                   (entry->events & URGENT_EVENTS ? POLLPRI : 0) |
                   (entry->events & WRITE_EVENTS ? POLLOUT : 0);
    return (struct pollfd){events ? descriptor_to_poll(entry->fd) : -1, events};
}

static short answer_to_darwin(const struct pollfd *host, short wanted) {
    if (host->revents & POLLNVAL)
        return DARWIN_POLLNVAL;
    struct readiness state = readiness_of(host->fd, host->revents);
    if (state.reading_ended && wanted & NEEDS_READ_FILTER)
        return DARWIN_POLLHUP | (wanted & (READ_EVENTS | URGENT_EVENTS));
    if (state.writing_ended)
        return DARWIN_POLLHUP;
    return wanted & ((state.can_read ? READ_EVENTS : 0) | (state.is_urgent ? URGENT_EVENTS : 0) |
                     (state.can_write ? WRITE_EVENTS : 0));
}

static int answer_all(struct pollfd *host, unsigned count, void *context) {
    struct darwin_pollfd *entries = context;
    int ready = 0;
    for (unsigned i = 0; i < count; i++) {
        entries[i].revents = host[i].revents ? answer_to_darwin(&host[i], entries[i].events) : 0;
        if (entries[i].revents)
            ready++;
        else if (host[i].revents)
            host[i].fd = -1;
    }
    return ready;
}

int darwin_poll(struct darwin_pollfd *entries, unsigned count, int milliseconds) {
    if (count > MOST_ENTRIES)
        return darwin_fail(DARWIN_EINVAL);
    if (count && !entries)
        return darwin_fail(DARWIN_EFAULT);
    struct pollfd on_stack[ENTRIES_ON_STACK];
    struct pollfd *host = count <= ENTRIES_ON_STACK ? on_stack : malloc(count * sizeof *host);
    if (!host)
        return darwin_fail(DARWIN_EAGAIN);
    for (unsigned i = 0; i < count; i++)
        host[i] = entry_to_host(&entries[i]);

    struct timespec timeout = {milliseconds / 1000,
                               milliseconds % 1000 * NANOSECONDS_PER_MILLISECOND};
    int ready = poll_until_ready(host, count, milliseconds < 0 ? nullptr : &timeout, nullptr,
                                 answer_all, entries);
    if (host != on_stack)
        free(host);
    return ready;
}
