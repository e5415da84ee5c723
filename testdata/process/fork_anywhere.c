// A signal handler may fork whatever it has interrupted, and the child finds no lock taken.
#include <concurrency.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/event.h>

static atomic_int handled;
static atomic_bool is_done;

static void do_nothing() {}

static void fork_in_handler(int number) {
    CHECK_EQUAL(outcome_of(do_nothing), 0);
    handled++;
}

static void *read_environment(void *unused) {
    while (!is_done)
        CHECK_STRING(getenv("NAME"), "value");
    return nullptr;
}

static void *change_dispositions(void *unused) {
    while (!is_done)
        CHECK(signal(SIGUSR2, SIG_IGN) != SIG_ERR);
    return nullptr;
}

int main() {
    alarm(120); // ends a deadlock
    setenv("NAME", "value", 1);
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = fork_in_handler}, nullptr);
    // The child of a fork has to undo this, which changes a disposition too.
    struct kevent watch = {SIGHUP, EVFILT_SIGNAL, EV_ADD};
    CHECK_EQUAL(kevent(kqueue(), &watch, 1, nullptr, 0, nullptr), 0);

    pthread_t reader = start(read_environment, nullptr),
              changer = start(change_dispositions, nullptr);
    for (int round = 0; round < 10; round++) {
        usleep(1000);
        CHECK_EQUAL(pthread_kill(reader, SIGUSR1), 0);
        while (handled == round)
            usleep(1000);
    }
    is_done = true;
    finish(reader);
    finish(changer);
}
