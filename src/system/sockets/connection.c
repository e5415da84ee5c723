// Making sockets, naming them and connecting them.
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/sockets/address.h"
#include "system/sockets/sockets.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { FIRST_RESERVED_PORT = 600, ONLY_CONNECTION_ID = 1 };

// Darwin has no SOCK_SEQPACKET, and no flags in the type. Returns the host's family.
static int check_kind(int family, int type) {
    int host = family_to_host(family);
    if (host < 0 || host == AF_UNSPEC)
        return darwin_fail(DARWIN_EAFNOSUPPORT);
    if (type != SOCK_STREAM && type != SOCK_DGRAM && (type != SOCK_RAW || host == AF_UNIX))
        return darwin_fail(DARWIN_EPROTONOSUPPORT);
    return host;
}

int darwin_socket(int family, int type, int protocol) {
    int host = check_kind(family, type);
    if (host < 0)
        return -1;
    if ((type == SOCK_STREAM && protocol == IPPROTO_UDP) ||
        (type == SOCK_DGRAM && protocol == IPPROTO_TCP))
        return darwin_fail(DARWIN_EPROTOTYPE);
    return socket_result(socket(host, type, protocol));
}

int darwin_socketpair(int family, int type, int protocol, int ends[2]) {
    int host = check_kind(family, type);
    return host < 0 ? -1 : socket_result(socketpair(host, type, protocol, ends));
}

// An IPv4 address whose family was never filled in is accepted, for the sake of old programs.
static void assume_inet(struct host_address *host) {
    if (host->any.sa_family == AF_UNSPEC && host->length == sizeof host->inet)
        host->any.sa_family = AF_INET;
}

int darwin_bind(int descriptor, const void *address, uint32_t length) {
    struct host_address host;
    if (!address)
        return darwin_fail(DARWIN_EDESTADDRREQ);
    if (!address_to_host(address, length, &host))
        return -1;
    assume_inet(&host);
    return socket_result(bind(descriptor, &host.any, host.length));
}

int darwin_listen(int descriptor, int backlog) {
    return socket_result(listen(descriptor, backlog > 0 ? backlog : SOMAXCONN));
}

static int return_address(int result, const struct host_address *host, void *address,
                          uint32_t *length) {
    if (result >= 0 && address)
        *length = address_to_darwin(&host->any, host->length, address, *length);
    return socket_result(result);
}

// The new socket inherits O_NONBLOCK and SO_NOSIGPIPE.
int darwin_accept(int descriptor, void *address, uint32_t *length) {
    if (address && !length)
        return darwin_fail(DARWIN_EFAULT);
    struct host_address peer = EMPTY_HOST_ADDRESS;
    int flags = fcntl(descriptor, F_GETFL) & O_NONBLOCK ? SOCK_NONBLOCK : 0;
    int accepted = accept4(descriptor, &peer.any, &peer.length, flags);
    descriptor_set_mark(accepted, DESCRIPTOR_NO_SIGPIPE,
                        descriptor_has(descriptor, DESCRIPTOR_NO_SIGPIPE));
    return return_address(accepted, &peer, address, length);
}

int darwin_getsockname(int descriptor, void *address, uint32_t *length) {
    struct host_address host = EMPTY_HOST_ADDRESS;
    if (!length)
        return darwin_fail(DARWIN_EFAULT);
    return return_address(getsockname(descriptor, &host.any, &host.length), &host, address, length);
}

int darwin_getpeername(int descriptor, void *address, uint32_t *length) {
    struct host_address host = EMPTY_HOST_ADDRESS;
    if (!length)
        return darwin_fail(DARWIN_EFAULT);
    return return_address(getpeername(descriptor, &host.any, &host.length), &host, address, length);
}

static int dissolve_association(int descriptor) {
    descriptor_set_mark(descriptor, DESCRIPTOR_CONNECTED, false);
    struct sockaddr nowhere = {AF_UNSPEC};
    return socket_result(connect(descriptor, &nowhere, sizeof nowhere));
}

static bool is_datagram(int descriptor) {
    return host_socket_option(descriptor, SO_TYPE) == SOCK_DGRAM;
}

// Linux says EAGAIN for a full backlog, and ECONNREFUSED for a file that is no socket.
static int fail_to_connect_locally(const char *path) {
    struct stat file;
    if (errno != EAGAIN && errno != ECONNREFUSED)
        return socket_result(-1);
    bool is_other_file = stat(path, &file) == 0 && !S_ISSOCK(file.st_mode);
    return darwin_fail(is_other_file ? DARWIN_ENOTSOCK : DARWIN_ECONNREFUSED);
}

int darwin_connect(int descriptor, const void *address, uint32_t length) {
    struct host_address host;
    if (!address_to_host(address, length, &host))
        return -1;
    if (host.any.sa_family == AF_UNSPEC) {
        if (is_datagram(descriptor))
            dissolve_association(descriptor);
        else
            assume_inet(&host);
        if (host.any.sa_family == AF_UNSPEC)
            return darwin_fail(DARWIN_EAFNOSUPPORT); // the documented answer, even when it worked
    }
    bool had_begun = descriptor_has(descriptor, DESCRIPTOR_CONNECTED);
    int result = connect(descriptor, &host.any, host.length);
    bool has_begun = result == 0 || errno == EINPROGRESS || errno == EALREADY || errno == EINTR;
    descriptor_set_mark(descriptor, DESCRIPTOR_CONNECTED, has_begun);
    // Linux lets the first call after a connection has completed in the background succeed.
    if (result == 0 && had_begun && host_socket_option(descriptor, SO_TYPE) == SOCK_STREAM)
        return darwin_fail(DARWIN_EISCONN);
    if (result < 0 && host.any.sa_family == AF_UNIX)
        return fail_to_connect_locally(host.local.sun_path);
    return socket_result(result);
}

int darwin_shutdown(int descriptor, int how) { return socket_result(shutdown(descriptor, how)); }

static bool is_sole_id(uint32_t id) { return id == 0 || id == UINT32_MAX; } // ANY or ALL

// The flags ask for TCP Fast Open, which any connection may go without.
int darwin_connectx(int descriptor, const struct darwin_sa_endpoints_t *ends, uint32_t association,
                    unsigned flags, const struct iovec *parts, unsigned part_count, size_t *sent,
                    uint32_t *connection) {
    if (!ends || !ends->sae_dstaddr || association != 0 || (parts && !sent) ||
        flags & ~(DARWIN_CONNECT_RESUME_ON_READ_WRITE | DARWIN_CONNECT_DATA_IDEMPOTENT))
        return darwin_fail(DARWIN_EINVAL);
    if (ends->sae_srcif && setsockopt(descriptor, SOL_SOCKET, SO_BINDTOIFINDEX, &ends->sae_srcif,
                                      sizeof ends->sae_srcif) != 0)
        return socket_result(-1);
    if (ends->sae_srcaddr && darwin_bind(descriptor, ends->sae_srcaddr, ends->sae_srcaddrlen) != 0)
        return -1;
    if (connection)
        *connection = ONLY_CONNECTION_ID;
    if (sent)
        *sent = 0;
    if (darwin_connect(descriptor, ends->sae_dstaddr, ends->sae_dstaddrlen) != 0)
        return -1;
    if (!parts)
        return 0;
    struct darwin_msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = part_count};
    ssize_t size = darwin_sendmsg(descriptor, &message, 0);
    *sent = size < 0 ? 0 : size;
    return size < 0 ? -1 : 0;
}

int darwin_disconnectx(int descriptor, uint32_t association, uint32_t connection) {
    struct host_address peer = EMPTY_HOST_ADDRESS;
    if (!is_sole_id(association) || (!is_sole_id(connection) && connection != ONLY_CONNECTION_ID))
        return darwin_fail(DARWIN_EINVAL);
    if (getpeername(descriptor, &peer.any, &peer.length) != 0)
        return socket_result(-1);
    return is_datagram(descriptor) ? dissolve_association(descriptor)
                                   : darwin_shutdown(descriptor, SHUT_RDWR);
}

int darwin_bindresvport_sa(int descriptor, void *address) {
    struct host_address host = {.storage.ss_family = host_socket_option(descriptor, SO_DOMAIN)};
    host.length = host.any.sa_family == AF_INET6 ? sizeof host.inet6 : sizeof host.inet;
    if (address && !inet_address_to_host(address, &host))
        return darwin_fail(DARWIN_EPFNOSUPPORT);
    // Both families keep the port in the same place.
    int given = ntohs(host.inet.sin_port);
    int port = given ? given : IPPORT_RESERVED - 1, lowest = given ? given : FIRST_RESERVED_PORT;
    int result;
    do {
        host.inet.sin_port = htons(port);
        result = bind(descriptor, &host.any, host.length);
    } while (result != 0 && errno == EADDRINUSE && --port >= lowest);
    return return_address(result, &host, address, &(uint32_t){host.length});
}
