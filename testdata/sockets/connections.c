// Addresses, connections and their errors.
#include "loopback.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ucred.h>
#include <sys/un.h>
#include <unistd.h>

static void check_tcp() {
    struct sockaddr_in address;
    int listener = listening_socket(&address);
    CHECK(address.sin_len == sizeof address && address.sin_family == AF_INET && address.sin_port);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    CHECK_FAILS(bind(client, (struct sockaddr *)&address, sizeof address), EADDRINUSE);
    CHECK_FAILS(getpeername(client, (struct sockaddr *)&address, &(socklen_t){16}), ENOTCONN);
    CHECK_FAILS(send(client, "a", 1, 0), ENOTCONN);

    fcntl(listener, F_SETFL, O_NONBLOCK);
    fcntl(client, F_SETFL, O_NONBLOCK);
    CHECK_FAILS(accept(listener, nullptr, nullptr), EAGAIN);
    CHECK_FAILS(connect(client, (struct sockaddr *)&address, sizeof address), EINPROGRESS);
    CHECK_EQUAL(poll(&(struct pollfd){client, POLLOUT}, 1, -1), 1);
    CHECK_FAILS(connect(client, (struct sockaddr *)&address, sizeof address), EISCONN);

    CHECK_EQUAL(poll(&(struct pollfd){listener, POLLIN}, 1, -1), 1);
    unsigned char peer[8] = {[4] = 0xee};
    socklen_t length = 4;
    int server = accept(listener, (struct sockaddr *)peer, &length);
    CHECK(length == 16 && peer[0] == 16 && peer[1] == AF_INET && peer[4] == 0xee);
    CHECK(fcntl(server, F_GETFL) & O_NONBLOCK);
    CHECK_FAILS(recv(server, peer, 1, 0), EAGAIN);
}

static void check_udp() {
    struct sockaddr_in address, from;
    int server = bound_socket(SOCK_DGRAM, &address),
        client = connected_socket(SOCK_DGRAM, &address);
    CHECK_FAILS(listen(server, 1), EOPNOTSUPP);
    CHECK_FAILS(sendto(client, "a", 1, 0, (struct sockaddr *)&address, sizeof address), EISCONN);
    CHECK_FAILS(connect(client, &(struct sockaddr){}, sizeof address), EAFNOSUPPORT);
    CHECK_FAILS(send(client, "a", 1, 0), EDESTADDRREQ);
    CHECK_EQUAL(sendto(client, "abc", 3, 0, (struct sockaddr *)&address, sizeof address), 3);
    char data[2];
    socklen_t length = sizeof from;
    CHECK_EQUAL(recvfrom(server, data, 2, MSG_TRUNC, (struct sockaddr *)&from, &length), 2);
    CHECK(length == sizeof from && from.sin_addr.s_addr == htonl(INADDR_LOOPBACK));
}

static void check_inet6() {
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback};
    int descriptor = socket(AF_INET6, SOCK_DGRAM, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
        CHECK(errno == EAFNOSUPPORT || errno == EADDRNOTAVAIL); // the host has no IPv6
        return;
    }
    CHECK_EQUAL(getsockname(descriptor, (struct sockaddr *)&address, &(socklen_t){28}), 0);
    CHECK(address.sin6_len == 28 && address.sin6_family == AF_INET6 && address.sin6_port);
}

static void check_local() {
    struct sockaddr_un address = {.sun_family = AF_UNIX}, found;
    int listener = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    CHECK_FAILS(connect(client, (struct sockaddr *)&address, sizeof address), ENOENT);
    strcpy(address.sun_path, ".");
    CHECK_FAILS(connect(client, (struct sockaddr *)&address, sizeof address), ENOTSOCK);
    strcpy(address.sun_path, "socketXX");
    CHECK_EQUAL(bind(listener, (struct sockaddr *)&address, 8), 0);
    CHECK_EQUAL(listen(listener, 1), 0);
    CHECK_EQUAL(getsockname(listener, (struct sockaddr *)&found, &(socklen_t){sizeof found}), 0);
    CHECK_STRING(found.sun_path, "socket");

    uid_t user;
    gid_t group;
    CHECK_FAILS(getpeereid(client, &user, &group), ENOTCONN);
    CHECK_EQUAL(connect(client, (struct sockaddr *)&found, sizeof found), 0);
    socklen_t length = sizeof found;
    int server = accept(listener, (struct sockaddr *)&found, &length);
    CHECK(length == 16 && found.sun_family == AF_UNIX && !found.sun_path[0]);
    CHECK(getpeereid(server, &user, &group) == 0 && user == geteuid() && group == getegid());

    struct xucred credentials;
    pid_t process;
    length = sizeof credentials;
    CHECK_EQUAL(getsockopt(server, SOL_LOCAL, LOCAL_PEERCRED, &credentials, &length), 0);
    CHECK(credentials.cr_version == XUCRED_VERSION && credentials.cr_uid == geteuid());
    CHECK_EQUAL(getsockopt(server, SOL_LOCAL, LOCAL_PEERPID, &process, &(socklen_t){4}), 0);
    CHECK_EQUAL(process, getpid());
}

static void check_connectx() {
    struct sockaddr_in address;
    int listener = listening_socket(&address), client = socket(AF_INET, SOCK_STREAM, 0);
    sa_endpoints_t ends = {.sae_dstaddr = (struct sockaddr *)&address, .sae_dstaddrlen = 16};
    size_t sent;
    CHECK_EQUAL(connectx(client, &ends, SAE_ASSOCID_ANY, CONNECT_DATA_IDEMPOTENT,
                         &(struct iovec){"hi", 2}, 1, &sent, nullptr),
                0);
    CHECK_EQUAL(sent, 2);
    CHECK_EQUAL(disconnectx(client, SAE_ASSOCID_ANY, SAE_CONNID_ANY), 0);
    char data[8];
    CHECK_EQUAL(recv(accept(listener, nullptr, nullptr), data, sizeof data, MSG_WAITALL), 2);
}

static void check_bad_requests() {
    struct sockaddr_storage address = {.ss_family = AF_INET};
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    CHECK_FAILS(socket(AF_APPLETALK, SOCK_DGRAM, 0), EAFNOSUPPORT);
    CHECK_FAILS(socket(AF_UNIX, SOCK_SEQPACKET, 0), EPROTONOSUPPORT);
    CHECK_FAILS(bind(descriptor, (struct sockaddr *)&address, sizeof address), EINVAL);
    CHECK_FAILS(bind(descriptor, (struct sockaddr *)&address, 256), ENAMETOOLONG);
    CHECK_FAILS(listen(open(".", O_RDONLY), 1), ENOTSOCK);
}

int main() {
    check_tcp();
    check_udp();
    check_inet6();
    check_local();
    check_connectx();
    check_bad_requests();
}
