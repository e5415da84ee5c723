// Times as plain counts of nanoseconds.
#pragma once

#include <stdint.h>
#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_PER_MILLISECOND = 1000000 };

// Of one of the host's clocks; 0 if there is no such clock.
static inline uint64_t clock_nanoseconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) ? 0
                                      : (uint64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

static inline struct timespec timespec_of_nanoseconds(uint64_t nanoseconds) {
    return (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND,
                             nanoseconds % NANOSECONDS_PER_SECOND};
}
