// Control messages, batches and sendfile.
#include "loopback.h"

#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

struct msghdr_x {
    struct msghdr message;
    size_t size;
};
ssize_t sendmsg_x(int, const struct msghdr_x *, unsigned, int);
ssize_t recvmsg_x(int, struct msghdr_x *, unsigned, int);

static char data[16];
static struct iovec one_byte = {data, 1};

static struct msghdr message_with(void *control, socklen_t size) {
    return (struct msghdr){nullptr, 0, &one_byte, 1, control, size};
}

static void check_rights() {
    int ends[2], passed[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    pipe(passed);
    struct {
        struct cmsghdr header;
        int descriptors[2];
    } control = {{CMSG_LEN(8), SOL_SOCKET, SCM_RIGHTS}, {passed[0], passed[1]}}, received;
    struct msghdr message = message_with(&control, sizeof control);
    CHECK_EQUAL(sendmsg(ends[0], &message, 0), 1);
    CHECK_EQUAL(sendmsg(ends[0], &message, 0), 1);
    control.header.cmsg_len = 100;
    CHECK_FAILS(sendmsg(ends[0], &message, 0), EINVAL);

    message = message_with(&received, sizeof received);
    CHECK_EQUAL(recvmsg(ends[1], &message, 0), 1);
    CHECK(message.msg_flags == 0 && message.msg_controllen == CMSG_SPACE(8));
    CHECK(received.header.cmsg_len == CMSG_LEN(8) && received.header.cmsg_level == SOL_SOCKET);
    CHECK_EQUAL(write(received.descriptors[1], "x", 1), 1);
    CHECK_EQUAL(read(passed[0], data, 1), 1);

    int lowest = dup(ends[0]), next_lowest = dup(ends[0]);
    close(lowest);
    close(next_lowest);
    message = message_with(&received, CMSG_SPACE(4));
    CHECK_EQUAL(recvmsg(ends[1], &message, 0), 1);
    CHECK_EQUAL(message.msg_flags, MSG_CTRUNC);
    CHECK_EQUAL(received.descriptors[0], lowest);
    CHECK_EQUAL(dup(ends[0]), next_lowest); // the other was not left open
}

static void check_packet_details() {
    struct sockaddr_in address, from;
    int server = bound_socket(SOCK_DGRAM, &address),
        client = connected_socket(SOCK_DGRAM, &address);
    CHECK_EQUAL(setsockopt(server, IPPROTO_IP, IP_RECVTTL, &(int){1}, 4), 0);
    CHECK_EQUAL(setsockopt(server, IPPROTO_IP, IP_RECVPKTINFO, &(int){1}, 4), 0);
    CHECK_EQUAL(setsockopt(client, IPPROTO_IP, IP_TTL, &(int){33}, 4), 0);
    send(client, "ab", 2, 0);
    int control[32], seen = 0;
    struct msghdr message = {&from, sizeof from, &one_byte, 1, control, sizeof control};
    CHECK_EQUAL(recvmsg(server, &message, 0), 1);
    CHECK(message.msg_flags == MSG_TRUNC && from.sin_len == sizeof from);
    for (struct cmsghdr *each = CMSG_FIRSTHDR(&message); each;
         each = CMSG_NXTHDR(&message, each), seen++) {
        if (each->cmsg_type == IP_RECVTTL)
            CHECK(each->cmsg_len == CMSG_LEN(1) && *CMSG_DATA(each) == 33);
        else
            CHECK_EQUAL(((struct in_pktinfo *)CMSG_DATA(each))->ipi_addr.s_addr,
                        htonl(INADDR_LOOPBACK));
    }
    CHECK_EQUAL(seen, 2);
}

static void check_batches() {
    int ends[2];
    socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
    struct msghdr_x batch[3] = {
        {message_with(nullptr, 0)}, {message_with(nullptr, 0)}, {message_with(nullptr, 0)}};
    CHECK_EQUAL(sendmsg_x(ends[0], batch, 2, 0), 2);
    CHECK_EQUAL(recvmsg_x(ends[1], batch, 3, 0), 2);
    CHECK_EQUAL(batch[1].size, 1);
}

static void check_sendfile() {
    int ends[2], file = open("file", O_RDWR | O_CREAT, 0644);
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    write(file, "0123456789", 10);
    struct sf_hdtr extras = {&(struct iovec){"<", 1}, 1, &(struct iovec){">", 1}, 1};
    off_t length = 4;
    CHECK_EQUAL(sendfile(file, ends[0], 2, &length, &extras, 0), 0);
    CHECK_EQUAL(length, 5);
    length = 0;
    CHECK_EQUAL(sendfile(file, ends[0], 8, &length, nullptr, 0), 0);
    CHECK_EQUAL(recv(ends[1], data, 7, MSG_WAITALL), 7);
    CHECK_STRING(data, "<234>89");
    CHECK_EQUAL(lseek(file, 0, SEEK_CUR), 10);
    CHECK_FAILS(sendfile(file, file, 0, &length, nullptr, 0), ENOTSOCK);

    ftruncate(file, 64 << 20);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    CHECK_FAILS(sendfile(file, ends[0], 0, &length, nullptr, 0), EAGAIN);
    CHECK(length > 0 && length < 64 << 20);
}

int main() {
    check_rights();
    check_packet_details();
    check_batches();
    check_sendfile();
}
