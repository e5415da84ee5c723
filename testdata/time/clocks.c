#include "check.h"

#include <mach/mach_time.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static void clocks() {
    static const clockid_t all[] = {CLOCK_REALTIME,           CLOCK_MONOTONIC,
                                    CLOCK_MONOTONIC_RAW,      CLOCK_MONOTONIC_RAW_APPROX,
                                    CLOCK_UPTIME_RAW,         CLOCK_UPTIME_RAW_APPROX,
                                    CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID};
    struct timespec now, step;
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        CHECK(clock_gettime(all[i], &now) == 0 && clock_getres(all[i], &step) == 0);
        CHECK_EQUAL(now.tv_nsec % step.tv_nsec, 0);
        CHECK(clock_gettime_nsec_np(all[i]) >= now.tv_sec * 1000000000ULL + now.tv_nsec);
    }
    CHECK_FAILS(clock_gettime(1, &now), EINVAL);
    CHECK_FAILS(clock_settime(CLOCK_MONOTONIC, &now), EINVAL);
    CHECK_EQUAL(timespec_get(&now, TIME_UTC), TIME_UTC);

    struct timeval day;
    CHECK(gettimeofday(&day, nullptr) == 0 && day.tv_sec >= now.tv_sec &&
          time(nullptr) >= day.tv_sec);
    CHECK(times(&(struct tms){}) / 100 >= (clock_t)day.tv_sec);

    mach_timebase_info_data_t base;
    mach_timebase_info(&base);
    uint64_t before = mach_absolute_time() * base.numer / base.denom;
    uint64_t uptime = clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
    CHECK(before <= uptime && uptime <= (mach_absolute_time() + 1) * base.numer / base.denom);
}

static void ignore(int signal) {}

static void timers() {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, nullptr);
    struct itimerval timer, old;
    memset(&timer, 0xff, sizeof timer); // the padding must not count
    timer.it_value.tv_sec = timer.it_interval.tv_sec = 0;
    timer.it_value.tv_usec = timer.it_interval.tv_usec = 20000;
    CHECK_EQUAL(setitimer(ITIMER_REAL, &timer, nullptr), 0);
    struct timespec left;
    CHECK_FAILS(nanosleep(&(struct timespec){100}, &left), EINTR);
    CHECK(left.tv_sec > 0 && sleep(100) > 0);
    CHECK_FAILS(usleep(100000000), EINTR);
    CHECK_EQUAL(setitimer(ITIMER_REAL, &(struct itimerval){}, &old), 0);
    CHECK_EQUAL(old.it_interval.tv_usec, 20000);
    CHECK(alarm(1000) == 0 && alarm(0) > 0);
    CHECK_FAILS(nanosleep(&(struct timespec){0, -1}, nullptr), EINVAL);
}

int main() {
    clocks();
    timers();
}
