// The read, write and except filters, and the flags that every filter has.
#include "events.h"
#include "loopback.h"

#include <fcntl.h>

static void check_pipes(int queue) {
    int ends[2];
    CHECK_EQUAL(pipe(ends), 0);
    ADD(queue, ends[0], EVFILT_READ, 0, 0, 0);
    CHECK_EQUAL(count_events(queue), 0);
    write(ends[1], "abc", 3);
    struct kevent event = next_event(queue);
    CHECK(event.ident == ends[0] && event.filter == EVFILT_READ && event.flags == EV_ADD);
    CHECK_EQUAL(event.data, 3);
    CHECK_EQUAL(count_events(queue), 1);

    ADD(queue, ends[0], EVFILT_READ, 0, NOTE_LOWAT, 5);
    CHECK_EQUAL(count_events(queue), 0);
    write(ends[1], "de", 2);
    CHECK_EQUAL(next_event(queue).data, 5);
    CHECK_EQUAL(count_events(queue), 1);

    close(ends[1]);
    event = next_event(queue);
    CHECK(event.flags & EV_EOF && event.data == 5);
    close(ends[0]);

    CHECK_EQUAL(pipe(ends), 0);
    ADD(queue, ends[1], EVFILT_WRITE, 0, 0, 0);
    intptr_t room = next_event(queue).data;
    write(ends[1], "abc", 3);
    CHECK_EQUAL(next_event(queue).data, room - 3);
    close(ends[0]);
    CHECK(next_event(queue).flags & EV_EOF);
}

static void check_modes(int queue) {
    int ends[2];
    CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ADD(queue, ends[0], EVFILT_WRITE, EV_ONESHOT, 0, 0);
    CHECK_EQUAL(count_events(queue), 1);
    CHECK_FAILS(change(queue, ends[0], EVFILT_WRITE, EV_DELETE, 0, 0), ENOENT);

    ADD(queue, ends[1], EVFILT_WRITE, EV_DISPATCH, 0, 0);
    CHECK_EQUAL(count_events(queue), 1);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_EQUAL(change(queue, ends[1], EVFILT_WRITE, EV_ENABLE, 0, 0), 0);
    CHECK_EQUAL(count_events(queue), 1);

    // Two filters on one descriptor keep their own modes and their own edges.
    ADD(queue, ends[0], EVFILT_READ, 0, 0, 0);
    ADD(queue, ends[0], EVFILT_WRITE, EV_CLEAR, 0, 0);
    CHECK_EQUAL(next_event(queue).filter, EVFILT_WRITE);
    write(ends[1], "a", 1);
    CHECK_EQUAL(count_events(queue), 1);
    CHECK_EQUAL(next_event(queue).filter, EVFILT_READ);
    CHECK_EQUAL(change(queue, ends[0], EVFILT_READ, EV_DISABLE, 0, 0), 0);
    CHECK_EQUAL(count_events(queue), 0);
}

static void check_change_list(int queue) {
    struct kevent list[3] = {{1, EVFILT_USER, EV_ADD | EV_RECEIPT, NOTE_TRIGGER},
                             {900, EVFILT_READ, EV_ADD},
                             {1, 7, EV_ADD}};
    CHECK_EQUAL(kevent(queue, list, 3, list, 3, nullptr), 3);
    CHECK(list[0].flags & list[1].flags & list[2].flags & EV_ERROR);
    CHECK(list[0].data == 0 && list[1].data == EBADF && list[2].data == EINVAL);
    CHECK_FAILS(change(queue, 900, EVFILT_READ, EV_ADD, 0, 0), EBADF);
    CHECK_FAILS(kevent(queue, nullptr, 0, list, 1, &(struct timespec){0, -1}), EINVAL);
    long (*volatile whole_register)(int, void *, int, void *, int, void *) = (void *)kevent;
    CHECK_FAILS(whole_register(STDIN_FILENO, nullptr, 0, list, 1, nullptr), EBADF);

    struct kevent64_s wide[2] = {
        {2, EVFILT_USER, EV_ADD | EV_UDATA_SPECIFIC, 0, 0, 10, {3, 4}},
        {2, EVFILT_USER, EV_ADD | EV_UDATA_SPECIFIC, NOTE_TRIGGER, 0, 11, {5, 6}}};
    CHECK_EQUAL(change(queue, 1, EVFILT_USER, EV_DELETE, 0, 0), 0);
    CHECK_EQUAL(kevent64(queue, wide, 2, wide, 2, KEVENT_FLAG_ERROR_EVENTS, nullptr), 0);
    CHECK_EQUAL(kevent64(queue, nullptr, 0, wide, 2, KEVENT_FLAG_IMMEDIATE, nullptr), 1);
    CHECK(wide[0].udata == 11 && wide[0].ext[0] == 5 && wide[0].ext[1] == 6);
}

// No edge is lost when more are ready than there is room for.
static void check_small_event_list(int queue) {
    enum { COUNT = 40 };
    int seen[256][2] = {}, ends[2];
    for (int i = 0; i < COUNT; i++) {
        CHECK_EQUAL(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
        write(ends[1], "a", 1);
        ADD(queue, ends[0], EVFILT_READ, EV_CLEAR, 0, 0);
        ADD(queue, ends[0], EVFILT_WRITE, EV_CLEAR, 0, 0);
    }
    struct kevent events[3];
    int total = 0;
    for (int count; (count = kevent(queue, nullptr, 0, events, 3, &(struct timespec){})) > 0;)
        for (int i = 0; i < count; i++, total++)
            CHECK_EQUAL(seen[events[i].ident][events[i].filter == EVFILT_READ]++, 0);
    CHECK_EQUAL(total, 2 * COUNT);
}

static void check_connections(int queue) {
    struct sockaddr_in address;
    int listener = bound_socket(SOCK_STREAM, &address);
    ADD(queue, listener, EVFILT_READ, 0, 0, 0);
    CHECK_EQUAL(count_events(queue), 0);

    int refused = socket(AF_INET, SOCK_STREAM, 0), error;
    fcntl(refused, F_SETFL, O_NONBLOCK);
    CHECK_FAILS(connect(refused, (struct sockaddr *)&address, sizeof address), EINPROGRESS);
    ADD(queue, refused, EVFILT_WRITE, EV_ONESHOT, 0, 0);
    struct kevent event = next_event(queue);
    CHECK(event.flags & EV_EOF && event.fflags == ECONNREFUSED);
    getsockopt(refused, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    CHECK_EQUAL(error, ECONNREFUSED);

    CHECK_EQUAL(listen(listener, 8), 0);
    int client = connected_socket(SOCK_STREAM, &address);
    CHECK_EQUAL(next_event(queue).data, 1);
    int server = accept(listener, nullptr, nullptr);
    ADD(queue, server, EVFILT_EXCEPT, EV_ONESHOT, NOTE_OOB, 0);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_EQUAL(send(client, "!", 1, MSG_OOB), 1);
    CHECK_EQUAL(next_event(queue).fflags, NOTE_OOB);

    ADD(queue, client, EVFILT_READ, 0, 0, 0);
    setsockopt(server, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(server);
    event = next_event(queue);
    CHECK(event.flags & EV_EOF && event.fflags == ECONNRESET);
    CHECK_FAILS(read(client, &error, 1), ECONNRESET);
}

static void check_empty_datagram(int queue) {
    struct sockaddr_in address;
    ADD(queue, bound_socket(SOCK_DGRAM, &address), EVFILT_READ, 0, 0, 0);
    CHECK_EQUAL(send(connected_socket(SOCK_DGRAM, &address), "", 0, 0), 0);
    struct kevent event = next_event(queue);
    CHECK(event.data == 0 && !(event.flags & EV_EOF));
}

int main() {
    check_pipes(kqueue());
    check_modes(kqueue());
    check_change_list(kqueue());
    check_small_event_list(kqueue());
    check_connections(kqueue());
    check_empty_datagram(kqueue());
}
