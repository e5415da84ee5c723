// What close, dup and fork do to a kqueue, and a kqueue as something to wait for.
#include "events.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/wait.h>

static void check_close_removes_filters(int queue) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    write(ends[1], "a", 1);
    int copy = dup(ends[0]);
    ADD(queue, ends[0], EVFILT_READ, 0, 0, 0);
    close(ends[0]);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_EQUAL(dup(copy), ends[0]);
    CHECK_FAILS(change(queue, ends[0], EVFILT_READ, EV_DELETE, 0, 0), ENOENT);
    ADD(queue, ends[0], EVFILT_READ, 0, 0, 0);
    CHECK_EQUAL(dup2(copy, ends[0]), ends[0]);
    CHECK_EQUAL(count_events(queue), 0);
}

static void check_dup_and_fork(int queue) {
    CHECK_EQUAL(fcntl(queue, F_GETFD), FD_CLOEXEC);
    ADD(queue, 1, EVFILT_USER, 0, NOTE_TRIGGER, 0);
    int copy = dup(queue), status;
    close(queue);
    if (fork() == 0) {
        CHECK_FAILS(fcntl(copy, F_GETFD), EBADF);
        CHECK_EQUAL(count_events(kqueue()), 0);
        _exit(0);
    }
    CHECK(wait(&status) > 0 && status == 0);
    CHECK_FAILS(count_events(queue), EBADF);
    CHECK_EQUAL(count_events(copy), 1);
}

static void check_polling(int inner) {
    int outer = kqueue();
    struct pollfd entry = {inner, POLLIN};
    ADD(outer, inner, EVFILT_READ, 0, 0, 0);
    ADD(inner, 1, EVFILT_USER, EV_CLEAR, 0, 0);
    CHECK_EQUAL(poll(&entry, 1, 0), 0);
    CHECK_EQUAL(change(inner, 1, EVFILT_USER, 0, NOTE_TRIGGER, 0), 0);
    CHECK_EQUAL(poll(&entry, 1, 0), 1);
    CHECK_EQUAL(next_event(outer).ident, inner);
    CHECK_EQUAL(count_events(inner), 1);
    CHECK_EQUAL(poll(&entry, 1, 0), 0);
    CHECK_EQUAL(count_events(outer), 0);
}

enum { ROUNDS = 500 };
static int requests, replies;

static void *serve(void *unused) {
    struct kevent event;
    while (kevent(requests, nullptr, 0, &event, 1, nullptr) == 1)
        CHECK_EQUAL(change(replies, 1, EVFILT_USER, 0, NOTE_TRIGGER, 0), 0);
    CHECK_EQUAL(errno, EBADF);
    return unused;
}

// Closing the queue ends the wait of every thread.
static void check_threads() {
    pthread_t servers[3];
    ADD(requests = kqueue(), 1, EVFILT_USER, EV_CLEAR, 0, 0);
    ADD(replies = kqueue(), 1, EVFILT_USER, EV_CLEAR, 0, 0);
    for (int i = 0; i < 3; i++)
        pthread_create(&servers[i], nullptr, serve, nullptr);
    for (int i = 0; i < ROUNDS; i++) {
        CHECK_EQUAL(change(requests, 1, EVFILT_USER, 0, NOTE_TRIGGER, 0), 0);
        next_event(replies);
    }
    close(requests);
    for (int i = 0; i < 3; i++)
        CHECK_EQUAL(pthread_join(servers[i], nullptr), 0);
    CHECK_EQUAL(count_events(replies), 0);
}

int main() {
    check_close_removes_filters(kqueue());
    check_dup_and_fork(kqueue());
    check_polling(kqueue());
    check_threads();
}
