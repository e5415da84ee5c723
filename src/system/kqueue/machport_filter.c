// EVFILT_MACHPORT. A message may be sent from a signal handler, which cannot take the queue's lock,
// so its arrival only rings an eventfd.
#include "system/kqueue/queue.h"

#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

static void ring(struct mach_watch *watch) {
    const struct machport_state *state = (const struct machport_state *)watch;
    syscall(SYS_write, state->bell.number, &(uint64_t){1}, sizeof(uint64_t));
}

static int touch(struct kqueue *, struct knote *knote, const kevent_record *change) {
    knote->registered.fflags = change->fflags;
    knote->registered.ext[0] = change->ext[0];
    knote->registered.ext[1] = change->ext[1];
    return 0;
}

static void detach(struct kqueue *, struct knote *knote) {
    mach_stop_watching(&knote->machport.watch);
    descriptor_close_hidden(&knote->machport.bell);
}

static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    struct machport_state *state = &knote->machport;
    int error = queue_adopt(queue, &state->bell, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), EPOLLET,
                            knote_token(knote));
    if (error)
        return error;
    state->watch = (struct mach_watch){.name = change->ident, .ring = ring};
    darwin_kern_return_t refusal = mach_start_watching(&state->watch);
    if (!refusal)
        return 0;
    detach(queue, knote);
    return refusal == DARWIN_KERN_INVALID_NAME ? DARWIN_ENOENT : DARWIN_ENOTSUP;
}

// With MACH_RCV_MSG the message is received into the buffer that `ext` describes, and the event
// carries the result and the size. Without, it only names the port.
static bool collect(struct kqueue *, struct knote *knote, [[maybe_unused]] uint32_t host_events,
                    kevent_record *event) {
    darwin_mach_port_t port = mach_port_with_message(knote->machport.watch.name);
    if (!port)
        return false;
    int options = knote->registered.fflags &
                  (DARWIN_MACH_RCV_MSG | DARWIN_MACH_RCV_LARGE | DARWIN_MACH_RCV_TRAILER_MASK);
    if (!(options & DARWIN_MACH_RCV_MSG)) {
        event->data = port;
        return true;
    }
    message_header too_small = {}, *message = (message_header *)event->ext[0];
    uint32_t capacity = event->ext[1];
    if (capacity < sizeof *message) {
        message = &too_small;
        capacity = sizeof too_small;
    }
    darwin_kern_return_t result =
        darwin_mach_msg(message, options | DARWIN_MACH_RCV_TIMEOUT, 0, capacity, port, 0, 0);
    if (result && result != DARWIN_MACH_RCV_TOO_LARGE)
        return false; // another thread was quicker
    event->fflags = result;
    event->ext[1] = message->msgh_size + (result ? 0 : mach_trailer_size(options));
    if (result && knote->registered.fflags & DARWIN_MACH_RCV_LARGE_IDENTITY)
        event->data = port;
    return true;
}

const struct filter machport_filter = {attach, touch, detach, collect};
