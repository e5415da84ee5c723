// One call reports everything that is ready, once each.
#include "check.h"

#include <sys/event.h>
#include <unistd.h>

enum { COUNT = 200 };

int main() {
    int queue = kqueue(), ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "x", 1) == 1);
    struct kevent events[2 * COUNT];
    for (int i = 0; i < COUNT; i++)
        EV_SET(&events[i], dup(ends[0]), EVFILT_READ, EV_ADD, 0, 0, nullptr);
    CHECK_EQUAL(kevent(queue, events, COUNT, events, 2 * COUNT, &(struct timespec){}), COUNT);
}
