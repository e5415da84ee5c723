// Sending and receiving.
#include "system/core/translate.h"
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"
#include "system/sockets/control.h"
#include "system/sockets/sockets.h"

#include <limits.h>
#include <poll.h>

// What sendmsg_x and recvmsg_x take; from xnu's bsd/sys/socket_private.h.
struct batched_message {
    struct darwin_msghdr message;
    size_t size;
};

// From the same header: the call behaves as on a non-blocking socket.
enum { DARWIN_MSG_NBIO = 0x20000 };

static const struct translation message_flags[] = {
    SAME_NAME(MSG_DONTWAIT), SAME_NAME(MSG_NOSIGNAL),
    SAME_NAME(MSG_PEEK),     SAME_NAME(MSG_WAITALL),
    SAME_NAME(MSG_OOB),      SAME_NAME(MSG_DONTROUTE),
    SAME_NAME(MSG_EOR),      SAME_NAME(MSG_TRUNC),
    SAME_NAME(MSG_CTRUNC),   {DARWIN_MSG_NBIO, MSG_DONTWAIT},
};

// MSG_TRUNC is only an answer on Darwin; as a request it would have Linux discard data.
static int request_flags(int flags) {
    long host;
    if (!flags_to_host(TABLE(message_flags), flags, &host))
        return darwin_fail(DARWIN_EOPNOTSUPP);
    return host & ~(MSG_TRUNC | MSG_CTRUNC);
}

// finish_send decides about SIGPIPE.
static int send_flags(int flags) {
    return request_flags((flags & ~DARWIN_MSG_EOF) | DARWIN_MSG_NOSIGNAL);
}

// Linux lets a connected datagram socket send elsewhere.
static bool destination_to_host(int descriptor, const void *address, socklen_t length,
                                struct host_address *host) {
    host->length = 0;
    if (!address || !length)
        return true;
    if (descriptor_has(descriptor, DESCRIPTOR_CONNECTED) &&
        host_socket_option(descriptor, SO_TYPE) == SOCK_DGRAM) {
        errno = DARWIN_EISCONN;
        return false;
    }
    return address_to_host(address, length, host);
}

static ssize_t finish_send(int descriptor, int flags, ssize_t sent) {
    if (sent >= 0 && flags & DARWIN_MSG_EOF)
        shutdown(descriptor, SHUT_WR);
    if (sent >= 0 || errno != EPIPE)
        return socket_result(sent);
    // To Linux, a stream that never connected is broken too.
    if ((host_read_events_now(descriptor) & (POLLHUP | POLLRDHUP)) == POLLHUP)
        return darwin_fail(DARWIN_ENOTCONN);
    if (!(flags & DARWIN_MSG_NOSIGNAL) && !descriptor_has(descriptor, DESCRIPTOR_NO_SIGPIPE))
        raise(SIGPIPE);
    return darwin_fail(DARWIN_EPIPE);
}

ssize_t darwin_sendto(int descriptor, const void *data, size_t size, int flags, const void *address,
                      uint32_t length) {
    struct host_address to;
    int host_flags = send_flags(flags);
    if (host_flags < 0 || !destination_to_host(descriptor, address, length, &to))
        return -1;
    if (size > INT_MAX)
        return darwin_fail(DARWIN_EINVAL);
    const struct sockaddr *name = to.length ? &to.any : nullptr;
    return finish_send(descriptor, flags,
                       sendto(descriptor, data, size, host_flags, name, to.length));
}

ssize_t darwin_send(int descriptor, const void *data, size_t size, int flags) {
    return darwin_sendto(descriptor, data, size, flags, nullptr, 0);
}

ssize_t darwin_recvfrom(int descriptor, void *data, size_t size, int flags, void *address,
                        uint32_t *length) {
    int host_flags = request_flags(flags);
    if (host_flags < 0)
        return -1;
    if (!address || !length)
        return socket_result(recv(descriptor, data, size, host_flags));
    struct host_address from = EMPTY_HOST_ADDRESS;
    ssize_t received = recvfrom(descriptor, data, size, host_flags, &from.any, &from.length);
    if (received >= 0)
        *length = address_to_darwin(&from.any, from.length, address, *length);
    return socket_result(received);
}

ssize_t darwin_recv(int descriptor, void *data, size_t size, int flags) {
    return darwin_recvfrom(descriptor, data, size, flags, nullptr, nullptr);
}

static int check_message(const struct darwin_msghdr *message) {
    if (!message)
        return DARWIN_EFAULT;
    return message->msg_iovlen > 0 && message->msg_iovlen <= IOV_MAX ? 0 : DARWIN_EMSGSIZE;
}

ssize_t darwin_sendmsg(int descriptor, const struct darwin_msghdr *message, int flags) {
    int error = check_message(message);
    if (error)
        return darwin_fail(error);
    struct host_address to;
    int host_flags = send_flags(flags);
    if (host_flags < 0 ||
        !destination_to_host(descriptor, message->msg_name, message->msg_namelen, &to))
        return -1;
    struct host_control control;
    struct msghdr host = {to.length ? &to.any : nullptr, to.length, message->msg_iov,
                          message->msg_iovlen};
    error = control_to_host(message, &host, &control);
    if (error)
        return darwin_fail(error);
    return finish_send(descriptor, flags, sendmsg(descriptor, &host, host_flags));
}

ssize_t darwin_recvmsg(int descriptor, struct darwin_msghdr *message, int flags) {
    int error = check_message(message);
    if (error)
        return darwin_fail(error);
    int host_flags = request_flags(flags);
    if (host_flags < 0)
        return -1;
    struct host_address from = EMPTY_HOST_ADDRESS;
    struct host_control control;
    struct msghdr host = {&from.any, from.length, message->msg_iov, message->msg_iovlen};
    // Linux would open the descriptors in a message each time that it is peeked at.
    bool would_open =
        flags & DARWIN_MSG_PEEK && host_socket_option(descriptor, SO_DOMAIN) == AF_UNIX;
    if (message->msg_control && !would_open) {
        host.msg_control = control.bytes;
        host.msg_controllen = sizeof control.bytes;
    }
    ssize_t received = recvmsg(descriptor, &host, host_flags);
    if (received < 0)
        return socket_result(received);
    if (message->msg_name)
        message->msg_namelen =
            address_to_darwin(&from.any, host.msg_namelen, message->msg_name, message->msg_namelen);
    if (!host.msg_control)
        host.msg_flags &= ~MSG_CTRUNC; // none was asked for
    message->msg_flags = flags_to_darwin(TABLE(message_flags), host.msg_flags);
    control_to_darwin(&host, message);
    return received;
}

ssize_t darwin_sendmsg_x(int descriptor, const struct batched_message *batch, unsigned count,
                         int flags) {
    for (unsigned done = 0; done < count; done++)
        if (darwin_sendmsg(descriptor, &batch[done].message, flags) < 0)
            return done ? (ssize_t)done : -1;
    return count;
}

// Waits only for the first message.
ssize_t darwin_recvmsg_x(int descriptor, struct batched_message *batch, unsigned count, int flags) {
    for (unsigned done = 0; done < count; done++, flags |= DARWIN_MSG_DONTWAIT) {
        ssize_t size = darwin_recvmsg(descriptor, &batch[done].message, flags);
        if (size < 0)
            return done ? (ssize_t)done : -1;
        batch[done].size = size;
    }
    return count;
}
