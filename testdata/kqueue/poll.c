// poll, select and pselect.
#include "loopback.h"

#include <poll.h>
#include <signal.h>
#include <sys/select.h>
#include <unistd.h>

int unlimited_select(int, void *, void *, void *, struct timeval *) __asm("_select$DARWIN_EXTSN");

static int answer(int descriptor, short events) {
    struct pollfd entry = {descriptor, events, -1};
    CHECK_EQUAL(poll(&entry, 1, 0), entry.revents != 0);
    return entry.revents;
}

static void check_poll() {
    int ends[2];
    pipe(ends);
    CHECK_EQUAL(answer(ends[0], POLLIN), 0);
    CHECK_EQUAL(answer(ends[1], POLLWRNORM), POLLOUT);
    write(ends[1], "a", 1);
    CHECK_EQUAL(answer(ends[0], POLLRDNORM), POLLRDNORM);
    read(ends[0], &(char){}, 1);
    close(ends[1]);
    CHECK_EQUAL(answer(ends[0], POLLIN), POLLIN | POLLHUP);
    CHECK_EQUAL(answer(ends[0], 0), 0);
    CHECK_EQUAL(answer(ends[1], POLLIN), POLLNVAL);
    CHECK_EQUAL(answer(-1, POLLIN), 0);

    pipe(ends);
    close(ends[0]);
    CHECK_EQUAL(answer(ends[1], POLLOUT), POLLHUP);

    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    shutdown(ends[1], SHUT_WR);
    CHECK_EQUAL(answer(ends[0], POLLIN), POLLIN | POLLHUP);
    CHECK_EQUAL(answer(ends[0], POLLOUT), POLLOUT);
    CHECK_EQUAL(answer(socket(AF_INET, SOCK_STREAM, 0), POLLIN | POLLOUT), 0);

    struct pollfd many[200];
    for (int i = 0; i < 200; i++)
        many[i] = (struct pollfd){i % 2 ? ends[0] : -1, POLLOUT};
    CHECK_EQUAL(poll(many, 200, -1), 100);
}

static void ignore([[maybe_unused]] int number) {}

static void check_select() {
    int ends[2];
    pipe(ends);
    fd_set readable = {}, writable = {};
    FD_SET(ends[0], &readable);
    FD_SET(ends[1], &writable);
    struct timeval timeout;
    memset(&timeout, 0xff, sizeof timeout); // its padding means nothing
    timeout.tv_sec = 5;
    timeout.tv_usec = 1;
    CHECK_EQUAL(select(ends[1] + 1, &readable, &writable, nullptr, &timeout), 1);
    CHECK(!FD_ISSET(ends[0], &readable) && FD_ISSET(ends[1], &writable));
    CHECK(timeout.tv_sec == 5 && timeout.tv_usec == 1);
    CHECK_FAILS(select(FD_SETSIZE + 1, nullptr, nullptr, nullptr, &timeout), EINVAL);
    CHECK_FAILS(select(0, nullptr, nullptr, nullptr, &(struct timeval){0, 1000000}), EINVAL);

    uint32_t words[64] = {1u << ends[1], 0x12345678};
    CHECK_EQUAL(unlimited_select(ends[1] + 1, nullptr, words, nullptr, nullptr), 1);
    CHECK_EQUAL(words[1], 0x12345678);
    words[1] = 0;
    CHECK_EQUAL(unlimited_select(2048, nullptr, words, nullptr, nullptr), 1);
    for (int i = 0; i < 200; i++)
        FD_SET(dup(ends[1]), &writable);
    CHECK_EQUAL(select(FD_SETSIZE, nullptr, &writable, nullptr, nullptr), 201);
    close(ends[1]);
    CHECK_FAILS(select(FD_SETSIZE, nullptr, &writable, nullptr, nullptr), EBADF);
    CHECK_EQUAL(__darwin_check_fd_set_overflow(FD_SETSIZE, &readable, 0), 0);
    CHECK_EQUAL(__darwin_check_fd_set_overflow(FD_SETSIZE, &readable, 1), 1);

    sigset_t blocked = sigmask(SIGUSR1), none = 0;
    signal(SIGUSR1, ignore);
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    raise(SIGUSR1);
    CHECK_EQUAL(pselect(0, nullptr, nullptr, nullptr, &(struct timespec){}, &blocked), 0);
    CHECK_FAILS(pselect(0, nullptr, nullptr, nullptr, nullptr, &none), EINTR);
}

int main() {
    check_poll();
    check_select();
}
