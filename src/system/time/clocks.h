// Clocks, sleeping and interval timers.
#pragma once

#include "system/time/abi.h"

#include <sys/time.h>
#include <time.h>

// Darwin's tv_usec is followed by padding, which a program may leave unset.
static inline struct timeval timeval_to_host(struct darwin_timeval darwin) {
    return (struct timeval){darwin.tv_sec, darwin.tv_usec};
}

static inline struct darwin_timeval timeval_to_darwin(struct timeval host) {
    return (struct darwin_timeval){host.tv_sec, (int32_t)host.tv_usec};
}

int darwin_clock_gettime(unsigned clock, struct timespec *now);
uint64_t darwin_clock_gettime_nsec_np(unsigned clock);
int darwin_gettimeofday(struct darwin_timeval *now, struct timezone *zone);
int darwin_getitimer(int which, struct darwin_itimerval *value);
int darwin_setitimer(int which, const struct darwin_itimerval *value, struct darwin_itimerval *old);
int darwin_nanosleep(const struct timespec *duration, struct timespec *remaining);
