#include "check.h"

#include <mach/clock.h>
#include <mach/mach.h>
#include <mach/mach_time.h>
#include <time.h>

static mach_timebase_info_data_t timebase;

static uint64_t nanoseconds(uint64_t ticks) { return ticks * timebase.numer / timebase.denom; }

// Both read one clock, to within a tick.
static void check_agrees_with(uint64_t (*ticks)(), clockid_t clock) {
    uint64_t before = ticks(), between = clock_gettime_nsec_np(clock), after = ticks();
    CHECK(nanoseconds(before) <= between && between <= nanoseconds(after + 1) + 1);
}

static void check_clock_services() {
    clock_serv_t calendar, system;
    mach_timespec_t now, woken;
    CHECK_EQUAL(host_get_clock_service(mach_host_self(), CALENDAR_CLOCK, &calendar), 0);
    CHECK_EQUAL(host_get_clock_service(mach_host_self(), SYSTEM_CLOCK, &system), 0);
    CHECK_EQUAL(host_get_clock_service(mach_host_self(), 9, &system), KERN_INVALID_ARGUMENT);
    time_t before = time(nullptr);
    CHECK_EQUAL(clock_get_time(calendar, &now), 0);
    CHECK(now.tv_sec >= before && now.tv_sec <= time(nullptr) + 1);

    mach_timespec_t pause = {0, 1000000};
    CHECK_EQUAL(clock_get_time(system, &now), 0);
    CHECK_EQUAL(clock_sleep(system, TIME_RELATIVE, pause, &woken), 0);
    ADD_MACH_TIMESPEC(&now, &pause);
    CHECK(CMP_MACH_TIMESPEC(&woken, &now) >= 0);
    CHECK_EQUAL(clock_sleep(system, TIME_ABSOLUTE, (mach_timespec_t){0, -1}, &woken),
                KERN_INVALID_VALUE);
    CHECK_EQUAL(mach_port_deallocate(mach_task_self(), calendar), 0);
}

int main() {
    CHECK_EQUAL(mach_timebase_info(&timebase), 0);
#ifdef __arm64__
    CHECK(timebase.numer == 125 && timebase.denom == 3);
#else
    CHECK(timebase.numer == 1 && timebase.denom == 1);
#endif
    check_agrees_with(mach_absolute_time, CLOCK_UPTIME_RAW);
    check_agrees_with(mach_continuous_time, CLOCK_MONOTONIC_RAW);
    uint64_t approximate = mach_approximate_time();
    CHECK(approximate > 0 && approximate <= mach_absolute_time());

    uint64_t deadline = mach_absolute_time() + 20000;
    CHECK_EQUAL(mach_wait_until(deadline), 0);
    CHECK(mach_absolute_time() >= deadline);
    check_clock_services();
}
