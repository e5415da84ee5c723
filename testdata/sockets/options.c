// Socket options whose values differ from Linux's.
#include "loopback.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <unistd.h>

static int get(int descriptor, int level, int name) {
    int value = -1;
    CHECK_EQUAL(getsockopt(descriptor, level, name, &value, &(socklen_t){sizeof value}), 0);
    return value;
}

static int set_and_get(int descriptor, int level, int name, int value) {
    CHECK_EQUAL(setsockopt(descriptor, level, name, &value, sizeof value), 0);
    return get(descriptor, level, name);
}

static void check_stream() {
    int ends[2];
    tcp_pair(ends);
    CHECK_EQUAL(get(ends[0], SOL_SOCKET, SO_TYPE), SOCK_STREAM);
    CHECK_EQUAL(set_and_get(ends[0], SOL_SOCKET, SO_KEEPALIVE, 1), SO_KEEPALIVE);
    CHECK_EQUAL(set_and_get(ends[0], SOL_SOCKET, SO_RCVBUF, 32768), 32768);
    CHECK_EQUAL(set_and_get(ends[0], IPPROTO_TCP, TCP_NODELAY, 1), 4);
    CHECK_EQUAL(set_and_get(ends[0], IPPROTO_TCP, TCP_KEEPALIVE, 77), 77);
    CHECK_EQUAL(set_and_get(ends[0], IPPROTO_TCP, TCP_RXT_CONNDROPTIME, 9), 9);
    CHECK_FAILS(setsockopt(ends[0], SOL_SOCKET, 0x7777, &(int){1}, 4), ENOPROTOOPT);
    CHECK_FAILS(setsockopt(ends[0], SOL_SOCKET, SO_REUSEADDR, "a", 1), EINVAL);

    struct linger linger = {1, 300};
    CHECK_EQUAL(setsockopt(ends[0], SOL_SOCKET, SO_LINGER, &linger, sizeof linger), 0);
    CHECK_EQUAL(getsockopt(ends[0], SOL_SOCKET, SO_LINGER_SEC, &linger, &(socklen_t){8}), 0);
    CHECK_EQUAL(linger.l_linger, 3);

    char data[3];
    write(ends[1], "abc", 3);
    CHECK_EQUAL(recv(ends[0], data, 3, MSG_PEEK), 3);
    enum { MSG_NBIO = 0x20000 }; // not in the SDK
    CHECK_FAILS(recv(ends[1], data, 1, MSG_NBIO), EAGAIN);
    CHECK_EQUAL(get(ends[0], SOL_SOCKET, SO_NREAD), 3);
    struct tcp_connection_info info;
    CHECK_EQUAL(
        getsockopt(ends[0], IPPROTO_TCP, TCP_CONNECTION_INFO, &info, &(socklen_t){sizeof info}), 0);
    CHECK_EQUAL(info.tcpi_state, 4);

    struct timeval timeout;
    memset(&timeout, 0xff, sizeof timeout); // its padding means nothing
    timeout.tv_sec = 0;
    timeout.tv_usec = 1000;
    CHECK_EQUAL(setsockopt(ends[1], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout), 0);
    CHECK_FAILS(recv(ends[1], data, 1, 0), EAGAIN);
}

static void check_multicast() {
    int descriptor = socket(AF_INET, SOCK_DGRAM, 0);
    unsigned char hops = 5;
    CHECK_EQUAL(setsockopt(descriptor, IPPROTO_IP, IP_MULTICAST_TTL, &hops, 1), 0);
    CHECK_EQUAL(get(descriptor, IPPROTO_IP, IP_MULTICAST_TTL), 5);
    CHECK_EQUAL(set_and_get(descriptor, IPPROTO_IP, IP_DONTFRAG, 1), 1);

    struct ip_mreq_source source = {
        {inet_addr("232.1.2.3")}, {inet_addr("127.0.0.9")}, {inet_addr("127.0.0.1")}};
    CHECK_EQUAL(
        setsockopt(descriptor, IPPROTO_IP, IP_ADD_SOURCE_MEMBERSHIP, &source, sizeof source), 0);
    CHECK_EQUAL(
        setsockopt(descriptor, IPPROTO_IP, IP_DROP_SOURCE_MEMBERSHIP, &source, sizeof source), 0);
    CHECK_FAILS(setsockopt(descriptor, IPPROTO_IP, IP_ADD_SOURCE_MEMBERSHIP, &source, 8), EINVAL);
}

static volatile sig_atomic_t broken_pipes;
static void count_broken_pipe(int number) { broken_pipes += number == SIGPIPE; }

static void check_no_sigpipe() {
    signal(SIGPIPE, count_broken_pipe);
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    close(ends[1]);
    CHECK_FAILS(send(ends[0], "a", 1, 0), EPIPE);
    CHECK_EQUAL(broken_pipes, 1);
    CHECK_FAILS(send(ends[0], "a", 1, MSG_NOSIGNAL), EPIPE);
    CHECK_EQUAL(set_and_get(ends[0], SOL_SOCKET, SO_REUSEPORT, 1), SO_REUSEPORT);
    CHECK_EQUAL(set_and_get(ends[0], SOL_SOCKET, SO_NOSIGPIPE, 1), 1);
    CHECK_FAILS(send(ends[0], "a", 1, 0), EPIPE);
    CHECK_FAILS(write(dup(ends[0]), "a", 1), EPIPE);
    close(ends[0]);
    CHECK_EQUAL(get(socket(AF_UNIX, SOCK_STREAM, 0), SOL_SOCKET, SO_NOSIGPIPE), 0);

    pipe(ends);
    close(ends[0]);
    CHECK_FAILS(setsockopt(ends[1], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, 4), ENOTSOCK);
    CHECK_EQUAL(fcntl(ends[1], F_SETNOSIGPIPE, 1), 0);
    CHECK_FAILS(write(ends[1], "a", 1), EPIPE);
    CHECK_EQUAL(broken_pipes, 1);
}

int main() {
    check_stream();
    check_multicast();
    check_no_sigpipe();
}
