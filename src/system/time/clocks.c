#include "system/time/clocks.h"

#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/signals/signals.h"
#include "system/time/calendar.h"
#include "system/time/nanoseconds.h"

#include <sys/times.h>

enum { MICROSECOND = 1000, TICKS_PER_SECOND = 100 };

// Darwin's monotonic clocks run on while the machine sleeps, and its uptime clocks do not.
static const struct clock {
    uint16_t host;
    uint16_t resolution; // in nanoseconds; 0 where there is no such clock
} clocks[] = {
    [DARWIN_CLOCK_REALTIME] = {CLOCK_REALTIME, MICROSECOND},
    [DARWIN_CLOCK_MONOTONIC] = {CLOCK_BOOTTIME, MICROSECOND},
    [DARWIN_CLOCK_MONOTONIC_RAW] = {CLOCK_BOOTTIME, 1},
    [DARWIN_CLOCK_MONOTONIC_RAW_APPROX] = {CLOCK_BOOTTIME, 1},
    [DARWIN_CLOCK_UPTIME_RAW] = {CLOCK_MONOTONIC, 1},
    [DARWIN_CLOCK_UPTIME_RAW_APPROX] = {CLOCK_MONOTONIC, 1},
    [DARWIN_CLOCK_PROCESS_CPUTIME_ID] = {CLOCK_PROCESS_CPUTIME_ID, MICROSECOND},
    [DARWIN_CLOCK_THREAD_CPUTIME_ID] = {CLOCK_THREAD_CPUTIME_ID, 1},
};

static bool is_clock(unsigned clock) {
    return clock < COUNT_OF(clocks) && clocks[clock].resolution;
}

int darwin_clock_gettime(unsigned clock, struct timespec *now) {
    if (!is_clock(clock))
        return darwin_fail(DARWIN_EINVAL);
    if (clocks[clock].resolution != MICROSECOND)
        return clock_gettime(clocks[clock].host, now);
    int result = clock_gettime(clocks[clock].host, now);
    now->tv_nsec = (uint32_t)now->tv_nsec / MICROSECOND * MICROSECOND;
    return result;
}

uint64_t darwin_clock_gettime_nsec_np(unsigned clock) {
    struct timespec now;
    return darwin_clock_gettime(clock, &now) ? 0 : nanoseconds_of_timespec(now);
}

int darwin_clock_getres(unsigned clock, struct timespec *resolution) {
    if (!is_clock(clock))
        return darwin_fail(DARWIN_EINVAL);
    if (resolution)
        *resolution = (struct timespec){0, clocks[clock].resolution};
    return 0;
}

int darwin_clock_settime(unsigned clock, const struct timespec *now) {
    if (clock != DARWIN_CLOCK_REALTIME)
        return darwin_fail(DARWIN_EINVAL);
    return darwin_result(clock_settime(CLOCK_REALTIME, now));
}

int darwin_timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && darwin_clock_gettime(DARWIN_CLOCK_REALTIME, now) == 0 ? base : 0;
}

// The host's own time() reads a coarse clock, which can lag a second behind gettimeofday.
time_t darwin_time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (result)
        *result = now.tv_sec;
    return now.tv_sec;
}

int darwin_gettimeofday(struct darwin_timeval *now, struct timezone *zone) {
    struct timeval host;
    gettimeofday(&host, nullptr);
    if (now)
        *now = timeval_to_darwin(host);
    struct tm local;
    if (zone && darwin_localtime_r(&host.tv_sec, &local))
        *zone = (struct timezone){timezone / 60, local.tm_isdst};
    return 0;
}

int darwin_settimeofday(const struct darwin_timeval *now, const struct timezone *zone) {
    if (!now)
        return darwin_result(settimeofday(nullptr, zone));
    struct timeval host = timeval_to_host(*now);
    return darwin_result(settimeofday(&host, nullptr));
}

int darwin_adjtime(const struct darwin_timeval *change, struct darwin_timeval *outstanding) {
    struct timeval host_change, host_outstanding;
    if (change)
        host_change = timeval_to_host(*change);
    if (adjtime(change ? &host_change : nullptr, &host_outstanding))
        return darwin_fail_from_host();
    if (outstanding)
        *outstanding = timeval_to_darwin(host_outstanding);
    return 0;
}

// Both systems count a hundred ticks to the second, but Darwin counts them from the epoch.
clock_t darwin_times(struct tms *used) {
    times(used);
    return darwin_clock_gettime_nsec_np(DARWIN_CLOCK_REALTIME) /
           (NANOSECONDS_PER_SECOND / TICKS_PER_SECOND);
}

static struct darwin_itimerval itimerval_to_darwin(struct itimerval host) {
    return (struct darwin_itimerval){timeval_to_darwin(host.it_interval),
                                     timeval_to_darwin(host.it_value)};
}

int darwin_getitimer(int which, struct darwin_itimerval *value) {
    struct itimerval host;
    if (getitimer(which, &host))
        return darwin_fail_from_host();
    *value = itimerval_to_darwin(host);
    return 0;
}

int darwin_setitimer(int which, const struct darwin_itimerval *value,
                     struct darwin_itimerval *old) {
    if (!value)
        return old ? darwin_getitimer(which, old) : 0;
    struct itimerval host = {timeval_to_host(value->it_interval), timeval_to_host(value->it_value)};
    struct itimerval host_old;
    if (setitimer(which, &host, &host_old))
        return darwin_fail_from_host();
    if (old)
        *old = itimerval_to_darwin(host_old);
    return 0;
}

int darwin_nanosleep(const struct timespec *duration, struct timespec *remaining) {
    unsigned handled = signals_handled_count();
    struct timespec left;
    for (; nanosleep(duration, &left) != 0; duration = &left) {
        if (signals_should_retry(handled))
            continue;
        if (errno == EINTR && remaining)
            *remaining = left;
        return darwin_fail_from_host();
    }
    return 0;
}

int darwin_usleep(unsigned microseconds) {
    struct timespec duration = timespec_of_nanoseconds((uint64_t)microseconds * MICROSECOND);
    return darwin_nanosleep(&duration, nullptr);
}

// A part of a second that is left counts as a whole one.
unsigned darwin_sleep(unsigned seconds) {
    struct timespec remaining = {seconds, 0};
    if (darwin_nanosleep(&remaining, &remaining) == 0)
        return 0;
    return remaining.tv_sec + (remaining.tv_nsec != 0 && remaining.tv_sec < seconds);
}
