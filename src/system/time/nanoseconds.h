// Times as plain counts of nanoseconds.
#pragma once

#include <stdint.h>
#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_PER_MILLISECOND = 1000000 };

static inline uint64_t nanoseconds_of_timespec(struct timespec time) {
    return (uint64_t)time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

// Of one of the host's clocks; 0 if there is no such clock.
static inline uint64_t clock_nanoseconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) ? 0 : nanoseconds_of_timespec(now);
}

static inline struct timespec timespec_of_nanoseconds(uint64_t nanoseconds) {
    return (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND,
                             nanoseconds % NANOSECONDS_PER_SECOND};
}
