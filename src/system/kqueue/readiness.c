#include "system/kqueue/readiness.h"

#include "system/core/errors.h"
#include "system/descriptors/host.h"
#include "system/kqueue/deadline.h"
#include "system/signals/signals.h"

#include <sys/socket.h>

struct readiness readiness_of(int descriptor, unsigned events) {
    bool hung_up = events & POLLHUP, failed = events & POLLERR;
    if ((hung_up || failed) && !(events & POLLRDHUP)) {
        if (host_socket_option(descriptor, SO_TYPE) < 0)
            hung_up = true; // a pipe whose reader has gone only says POLLERR
        else if (!failed && !(host_read_events_now(descriptor) & POLLRDHUP))
            return (struct readiness){}; // Linux calls a socket hung up before it has connected
    }
    bool reading_ended = hung_up || events & POLLRDHUP;
    return (struct readiness){
        .can_read = events & POLLIN || failed || reading_ended,
        .can_write = events & POLLOUT || failed || hung_up,
        .is_urgent = events & POLLPRI,
        .reading_ended = reading_ended,
        .writing_ended = hung_up,
    };
}

int poll_until_ready(struct pollfd *entries, unsigned count, const struct timespec *timeout,
                     const sigset_t *mask, poll_interpreter *interpret, void *context) {
    if (!is_valid_timeout(timeout))
        return darwin_fail(DARWIN_EINVAL);
    unsigned handled = signals_handled_count();
    for (struct deadline deadline = deadline_after(timeout);; deadline_update(&deadline)) {
        struct timespec left = timespec_of_nanoseconds(deadline.left);
        int woken = ppoll(count ? entries : nullptr, count, timeout ? &left : nullptr, mask);
        if (woken < 0) {
            if (errno != EINTR || !signals_should_retry(handled))
                return darwin_fail_from_host();
            continue;
        }
        int ready = interpret(entries, count, context);
        if (ready || !woken)
            return ready;
    }
}
