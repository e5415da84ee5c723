// Darwin's clocks and time values. Its struct timespec and struct tm are the host's.
// sdk: time.h sys/time.h
#pragma once

#include <stdint.h>

struct darwin_timeval {
    int64_t tv_sec;
    int32_t tv_usec;
};

struct darwin_timespec {
    int64_t tv_sec;
    long tv_nsec;
};

struct darwin_itimerval {
    struct darwin_timeval it_interval, it_value;
};

enum {
    DARWIN_CLOCK_REALTIME = 0,
    DARWIN_CLOCK_MONOTONIC_RAW = 4,
    DARWIN_CLOCK_MONOTONIC_RAW_APPROX = 5,
    DARWIN_CLOCK_MONOTONIC = 6,
    DARWIN_CLOCK_UPTIME_RAW = 8,
    DARWIN_CLOCK_UPTIME_RAW_APPROX = 9,
    DARWIN_CLOCK_PROCESS_CPUTIME_ID = 12,
    DARWIN_CLOCK_THREAD_CPUTIME_ID = 16,
};
