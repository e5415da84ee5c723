#include "system/kqueue/readiness.h"

#include <sys/socket.h>

static bool is_socket(int descriptor) {
    int type;
    return getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0;
}

unsigned host_read_events_now(int descriptor) {
    struct pollfd entry = {descriptor, HOST_READ_EVENTS};
    poll(&entry, 1, 0);
    return entry.revents;
}

struct readiness readiness_of(int descriptor, unsigned events) {
    bool hung_up = events & POLLHUP, failed = events & POLLERR;
    if ((hung_up || failed) && !(events & POLLRDHUP)) {
        if (!is_socket(descriptor))
            hung_up = true; // a pipe whose reader has gone only says POLLERR
        else if (!failed && !(host_read_events_now(descriptor) & POLLRDHUP))
            return (struct readiness){0}; // Linux calls a socket hung up before it has connected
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
