// The descriptors behind a kqueue are not the program's to see, to lose or to pay for.
#include "../kqueue/events.h"

#include <fcntl.h>
#include <sys/resource.h>

enum { LIMIT = 64, FAR_ABOVE = 900, HARD_LIMIT = 1000 };

static void set_limit(rlim_t soft) {
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){soft, HARD_LIMIT}), 0);
}

static void check_timer_fires(int queue) {
    ADD(queue, 1, EVFILT_TIMER, EV_ONESHOT, 0, 1);
    CHECK_EQUAL(next_event(queue).filter, EVFILT_TIMER);
}

int main() {
    for (int descriptor = 3; descriptor < FAR_ABOVE; descriptor++)
        close(descriptor);
    set_limit(LIMIT);
    CHECK_EQUAL(getdtablesize(), LIMIT);
    int queue = kqueue();
    CHECK_EQUAL(queue, 3);
    check_timer_fires(queue);
    for (int descriptor = 4; descriptor < LIMIT; descriptor++)
        CHECK_EQUAL(dup(STDERR_FILENO), descriptor);
    CHECK_FAILS(dup(STDERR_FILENO), EMFILE);

    set_limit(FAR_ABOVE);
    for (int descriptor = LIMIT; descriptor < FAR_ABOVE; descriptor++) {
        CHECK_FAILS(fcntl(descriptor, F_GETFD), EBADF);
        CHECK_FAILS(dup(descriptor), EBADF);
        CHECK_FAILS(close(descriptor), EBADF);
    }
    check_timer_fires(queue);
    for (int descriptor = 4; descriptor < FAR_ABOVE; descriptor++)
        CHECK_EQUAL(dup2(STDERR_FILENO, descriptor), descriptor);
    check_timer_fires(queue);

    CHECK_FAILS(dup2(-1, queue), EBADF);
    CHECK_EQUAL(dup2(queue, queue), queue);
    check_timer_fires(queue);
}
