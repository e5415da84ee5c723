// The user, timer, signal and process filters.
#include "events.h"

#include <mach/mach_time.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

static void check_user(int queue) {
    ADD(queue, 1, EVFILT_USER, EV_CLEAR, 0, 0);
    ADD(queue, 2, EVFILT_USER, 0, 0, 0);
    CHECK_EQUAL(change(queue, 1, EVFILT_USER, 0, NOTE_FFCOPY | 0x30, 0), 0);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_EQUAL(change(queue, 1, EVFILT_USER, 0, NOTE_TRIGGER | NOTE_FFOR | 0x1, 9), 0);
    struct kevent event = next_event(queue);
    CHECK(event.ident == 1 && event.fflags == 0x31 && event.data == 9);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_EQUAL(change(queue, 2, EVFILT_USER, 0, NOTE_TRIGGER, 0), 0);
    CHECK_EQUAL(count_events(queue), 1);
    CHECK_EQUAL(count_events(queue), 1);
}

static void check_timers(int queue) {
    ADD(queue, 1, EVFILT_TIMER, 0, NOTE_SECONDS, 1000);
    ADD(queue, 2, EVFILT_TIMER, EV_ONESHOT, 0, 2);
    struct kevent event = next_event(queue);
    CHECK(event.ident == 2 && event.data == 1 && event.flags & EV_CLEAR);
    CHECK_FAILS(change(queue, 2, EVFILT_TIMER, EV_DELETE, 0, 0), ENOENT);

    ADD(queue, 1, EVFILT_TIMER, 0, NOTE_USECONDS, 500);
    usleep(5000);
    CHECK(next_event(queue).data >= 10);
    CHECK(next_event(queue).data >= 1);
    CHECK_EQUAL(change(queue, 1, EVFILT_TIMER, EV_DELETE, 0, 0), 0);

    ADD(queue, 3, EVFILT_TIMER, 0, NOTE_ABSOLUTE | NOTE_SECONDS, time(nullptr) + 1000);
    ADD(queue, 4, EVFILT_TIMER, 0, NOTE_ABSOLUTE | NOTE_MACHTIME, mach_absolute_time() + 1000);
    CHECK_EQUAL(next_event(queue).ident, 4);
    CHECK_EQUAL(kevent(queue, nullptr, 0, &event, 1, &(struct timespec){0, 1500000}), 0);
    CHECK_FAILS(change(queue, 5, EVFILT_TIMER, EV_ADD, NOTE_SECONDS | NOTE_USECONDS, 1), EINVAL);
}

static volatile sig_atomic_t handled;
static void note_signal(int number) { handled = number; }

static void check_signals(int queue) {
    ADD(queue, SIGUSR1, EVFILT_SIGNAL, 0, 0, 0);
    signal(SIGUSR1, SIG_IGN);
    kill(getpid(), SIGUSR1);
    kill(getpid(), SIGUSR1);
    struct kevent event = next_event(queue);
    CHECK(event.ident == SIGUSR1 && event.data == 2);

    signal(SIGUSR1, note_signal);
    kill(getpid(), SIGUSR1);
    CHECK_EQUAL(next_event(queue).data, 1);
    CHECK_EQUAL(handled, SIGUSR1);

    sigset_t blocked = sigmask(SIGTERM);
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    ADD(queue, SIGTERM, EVFILT_SIGNAL, 0, 0, 0);
    for (int i = 0; i < 2; i++) {
        kill(getpid(), SIGTERM);
        CHECK_EQUAL(next_event(queue).ident, SIGTERM);
    }
    CHECK_EQUAL(count_events(queue), 0);

    // An ignored signal ends the wait with its event; a handled one without a filter interrupts.
    signal(SIGALRM, SIG_IGN);
    ADD(queue, SIGALRM, EVFILT_SIGNAL, EV_ONESHOT, 0, 0);
    ualarm(2000, 0);
    CHECK_EQUAL(next_event(queue).ident, SIGALRM);
    ADD(queue, SIGALRM, EVFILT_SIGNAL, EV_ONESHOT, 0, 0);
    ualarm(2000, 0);
    CHECK_EQUAL(poll(nullptr, 0, 20), 0);
    CHECK_EQUAL(next_event(queue).ident, SIGALRM);
    signal(SIGALRM, note_signal);
    ualarm(2000, 2000);
    CHECK_FAILS(kevent(queue, nullptr, 0, &event, 1, nullptr), EINTR);
    ualarm(0, 0);
}

static int queue_for_handler;
static void trigger(int number) {
    change(queue_for_handler, 1, EVFILT_USER, 0, NOTE_TRIGGER, 0);
    handled += number == SIGALRM;
}

static void check_use_in_handler(int queue) {
    ADD(queue_for_handler = queue, 1, EVFILT_USER, EV_CLEAR, 0, 0);
    handled = 0;
    sigaction(SIGALRM, &(struct sigaction){{trigger}}, nullptr);
    ualarm(500, 500);
    while (handled < 100)
        CHECK_EQUAL(change(queue, 1, EVFILT_USER, 0, 0, 0), 0);
    ualarm(0, 0);
    CHECK_EQUAL(count_events(queue), 1);
}

static void check_processes(int queue) {
    pid_t child = fork();
    if (!child)
        for (;;)
            pause();
    ADD(queue, child, EVFILT_PROC, 0, NOTE_EXIT | NOTE_EXITSTATUS, 0);
    CHECK_EQUAL(count_events(queue), 0);
    kill(child, SIGUSR2);
    struct kevent event = next_event(queue);
    CHECK(event.ident == child && event.flags & EV_EOF && event.flags & EV_ONESHOT);
    CHECK_EQUAL(event.fflags, NOTE_EXIT | NOTE_EXITSTATUS);
    CHECK_EQUAL(event.data, SIGUSR2);
    CHECK_EQUAL(waitpid(child, nullptr, 0), child);
    CHECK_FAILS(change(queue, child, EVFILT_PROC, EV_ADD, NOTE_EXIT, 0), ESRCH);
}

int main() {
    check_user(kqueue());
    check_timers(kqueue());
    check_signals(kqueue());
    check_use_in_handler(kqueue());
    check_processes(kqueue());
}
