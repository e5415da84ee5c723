// EVFILT_READ, EVFILT_WRITE and EVFILT_EXCEPT on whatever epoll accepts: pipes, sockets, terminals
// and other kqueues.
#include "system/descriptors/host.h"
#include "system/kqueue/queue.h"
#include "system/kqueue/readiness.h"

#include <fcntl.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

// What is reported when Linux says that there is room, but not how much.
enum { SOME_ROOM = 1024 };

static uint32_t events_of_filter(int filter) {
    if (filter == DARWIN_EVFILT_EXCEPT)
        return EPOLLPRI | EPOLLRDHUP;
    return filter == DARWIN_EVFILT_READ ? HOST_READ_EVENTS : HOST_WRITE_EVENTS;
}

static uint32_t host_interest(const struct knote *knote) {
    const kevent_record *registered = &knote->registered;
    if (knote->is_disabled)
        return EPOLLONESHOT; // a hang-up cannot be masked, but it then comes only once
    uint32_t events = events_of_filter(registered->filter);
    if (knote->stream.is_lurking)
        return events | EPOLLET;
    if (registered->flags & DARWIN_EV_DISPATCH)
        return events | EPOLLONESHOT;
    return registered->flags & DARWIN_EV_CLEAR ? events | EPOLLET : events;
}

static int tell_epoll(struct kqueue *queue, struct knote *knote, int operation) {
    struct epoll_event entry = {host_interest(knote), {.u64 = knote_token(knote)}};
    int epoll = queue->lanes[knote->stream.lane].number;
    return epoll_ctl(epoll, operation, knote->registered.ident, &entry) == 0 ? 0 : errno;
}

static int choose_lane(struct kqueue *queue, struct knote *knote) {
    uint64_t descriptor = knote->registered.ident;
    unsigned taken = 0;
    for (struct knote *other = *knote_bucket(queue, descriptor); other;
         other = other->next_in_bucket)
        if (other->filter == &stream_filter && other->registered.ident == descriptor)
            taken |= 1u << other->stream.lane;
    int lane = knote->stream.lane = __builtin_ctz(~taken);
    if (lane == LANE_COUNT)
        return DARWIN_ENOMEM;
    if (queue->lanes[lane].number)
        return 0;
    return queue_adopt(queue, &queue->lanes[lane], epoll_create1(EPOLL_CLOEXEC), 0, lane);
}

static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    if (descriptor_has(change->ident, DESCRIPTOR_KQUEUE) && change->filter != DARWIN_EVFILT_READ)
        return DARWIN_EINVAL;
    int error = choose_lane(queue, knote);
    if (error)
        return error;
    error = tell_epoll(queue, knote, EPOLL_CTL_ADD);
    if (error != EPERM)
        return errno_to_darwin(error);
    knote->filter = &regular_file_filter;
    return knote->filter->attach(queue, knote, change);
}

static int touch(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    knote->registered.fflags = change->fflags;
    knote->registered.data = change->data;
    return errno_to_darwin(tell_epoll(queue, knote, EPOLL_CTL_MOD));
}

static void detach(struct kqueue *queue, struct knote *knote) {
    tell_epoll(queue, knote, EPOLL_CTL_DEL);
}

// Returns how much the host filled in: nothing unless this is TCP, and only 4 bytes under qemu.
static size_t get_tcp_info(int descriptor, struct tcp_info *info) {
    socklen_t size = sizeof *info;
    *info = (struct tcp_info){};
    return getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, info, &size) == 0 ? size : 0;
}

// Asking Linux for a socket's error clears it, and the program's next read would then take a reset
// for the end of the stream. So it is told from how far the connection got.
static int error_that_ended(const kevent_record *event) {
    struct tcp_info info;
    size_t size = get_tcp_info(event->ident, &info);
    if (!size)
        return 0;
    if (info.tcpi_retransmits)
        return DARWIN_ETIMEDOUT;
    bool was_connected = size == sizeof info ? info.tcpi_rtt : event->filter != DARWIN_EVFILT_WRITE;
    return was_connected ? DARWIN_ECONNRESET : DARWIN_ECONNREFUSED;
}

// For a listener, its waiting connections.
static inline int amount_to_read(int descriptor) {
    int bytes;
    struct tcp_info info;
    if (ioctl(descriptor, FIONREAD, &bytes) == 0)
        return bytes;
    return get_tcp_info(descriptor, &info) && info.tcpi_unacked ? info.tcpi_unacked : 1;
}

static int room_to_write(int descriptor, struct stream_state *stream) {
    if (!stream->capacity) {
        int buffer_size = host_socket_option(descriptor, SO_SNDBUF);
        stream->is_socket = buffer_size >= 0;
        // Linux doubles a socket's size to allow for its own bookkeeping.
        stream->capacity = stream->is_socket ? buffer_size / 2 : fcntl(descriptor, F_GETPIPE_SZ);
    }
    if (stream->capacity < 0)
        return SOME_ROOM;
    int queued = 0;
    ioctl(descriptor, stream->is_socket ? SIOCOUTQ : FIONREAD, &queued);
    if (queued < stream->capacity)
        return stream->capacity - queued;
    stream->capacity = 0; // it must have grown
    return SOME_ROOM;
}

static bool is_above_low_water(const struct knote *knote, const kevent_record *event) {
    return !(knote->registered.fflags & DARWIN_NOTE_LOWAT) || event->data >= knote->registered.data;
}

static bool describe_read(struct knote *knote, struct readiness state, kevent_record *event) {
    event->data = amount_to_read(event->ident);
    if (state.reading_ended)
        return true;
    // An empty datagram or an error, unless another thread has read the data meanwhile.
    if (!event->data)
        return host_read_events_now(event->ident);
    return is_above_low_water(knote, event);
}

static bool describe(struct knote *knote, uint32_t host_events, kevent_record *event) {
    struct readiness state = readiness_of(event->ident, host_events);
    bool is_write = event->filter == DARWIN_EVFILT_WRITE;
    bool has_ended = is_write ? state.writing_ended : state.reading_ended;
    if (has_ended) {
        event->flags |= DARWIN_EV_EOF;
        event->fflags = host_events & EPOLLERR ? error_that_ended(event) : 0;
    }
    if (event->filter == DARWIN_EVFILT_EXCEPT) {
        bool is_urgent = state.is_urgent && knote->registered.fflags & DARWIN_NOTE_OOB;
        event->fflags |= is_urgent ? DARWIN_NOTE_OOB : 0;
        event->data = is_urgent ? amount_to_read(event->ident) : 0;
        return is_urgent || has_ended;
    }
    if (!is_write)
        return state.can_read && describe_read(knote, state, event);
    event->data = room_to_write(event->ident, &knote->stream);
    return has_ended || (state.can_write && is_above_low_water(knote, event));
}

static bool collect(struct kqueue *queue, struct knote *knote, uint32_t host_events,
                    kevent_record *event) {
    bool is_ready = describe(knote, host_events, event);
    uint32_t interest = host_interest(knote);
    knote->stream.is_lurking = !is_ready;
    if (host_interest(knote) != interest)
        tell_epoll(queue, knote, EPOLL_CTL_MOD);
    return is_ready;
}

const struct filter stream_filter = {attach, touch, detach, collect, .takes_descriptor = true};
