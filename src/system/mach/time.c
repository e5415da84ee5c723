// Mach time: ticks since boot, and the two clocks that count seconds.
#include "system/mach/info_abi.h"
#include "system/mach/kernel.h"
#include "system/mach/reply.h"
#include "system/signals/signals.h"

#include <errno.h>

uint64_t darwin_mach_absolute_time() {
    return mach_nanoseconds_to_ticks(clock_nanoseconds(CLOCK_MONOTONIC));
}

uint64_t darwin_mach_continuous_time() {
    return mach_nanoseconds_to_ticks(clock_nanoseconds(CLOCK_BOOTTIME));
}

uint64_t darwin_mach_approximate_time() {
    return mach_nanoseconds_to_ticks(clock_nanoseconds(CLOCK_MONOTONIC_COARSE));
}

darwin_kern_return_t darwin_mach_timebase_info(struct darwin_mach_timebase_info *info) {
    *info = (struct darwin_mach_timebase_info){MACH_TIMEBASE_NUMERATOR, MACH_TIMEBASE_DENOMINATOR};
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t sleep_until(uint64_t nanoseconds) {
    struct timespec until = timespec_of_nanoseconds(nanoseconds);
    unsigned handled = signals_handled_count();
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr) == EINTR)
        if (signals_handled_count() != handled)
            return DARWIN_KERN_ABORTED;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_mach_wait_until(uint64_t deadline) {
    uint64_t nanoseconds = mach_ticks_to_nanoseconds(deadline);
    return sleep_until(nanoseconds + (nanoseconds < UINT64_MAX)); // rounded down
}

darwin_kern_return_t darwin_mach_get_times(uint64_t *absolute, uint64_t *continuous,
                                           struct timespec *calendar) {
    if (absolute)
        *absolute = darwin_mach_absolute_time();
    if (continuous)
        *continuous = darwin_mach_continuous_time();
    if (calendar)
        clock_gettime(CLOCK_REALTIME, calendar);
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_host_get_clock_service(darwin_mach_port_t host, int id,
                                                   darwin_mach_port_t *clock) {
    if (host != MACH_HOST_NAME || (id != DARWIN_SYSTEM_CLOCK && id != DARWIN_CALENDAR_CLOCK))
        return DARWIN_KERN_INVALID_ARGUMENT;
    *clock = id == DARWIN_SYSTEM_CLOCK ? MACH_SYSTEM_CLOCK_NAME : MACH_CALENDAR_CLOCK_NAME;
    return DARWIN_KERN_SUCCESS;
}

static bool is_clock(darwin_mach_port_t name) {
    return name == MACH_SYSTEM_CLOCK_NAME || name == MACH_CALENDAR_CLOCK_NAME;
}

darwin_kern_return_t darwin_clock_get_time(darwin_mach_port_t clock, darwin_mach_timespec_t *time) {
    if (!is_clock(clock))
        return DARWIN_MACH_SEND_INVALID_DEST;
    struct timespec now;
    clock_gettime(clock == MACH_SYSTEM_CLOCK_NAME ? CLOCK_MONOTONIC : CLOCK_REALTIME, &now);
    *time = (darwin_mach_timespec_t){now.tv_sec, now.tv_nsec};
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_clock_get_attributes(darwin_mach_port_t clock, int flavor, void *info,
                                                 unsigned *count) {
    if (!is_clock(clock))
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (flavor != DARWIN_CLOCK_GET_TIME_RES)
        return DARWIN_KERN_INVALID_VALUE;
    int resolution = NANOSECONDS_PER_SECOND / 100; // what Darwin says, though it does far better
    return REPLY_WITH(resolution, info, count) ? DARWIN_KERN_FAILURE : DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_clock_sleep(darwin_mach_port_t clock, int type,
                                        darwin_mach_timespec_t time,
                                        darwin_mach_timespec_t *woken) {
    if (clock && clock != MACH_SYSTEM_CLOCK_NAME)
        return is_clock(clock) ? DARWIN_KERN_FAILURE : DARWIN_KERN_INVALID_ARGUMENT;
    if (type & ~DARWIN_TIME_RELATIVE || (unsigned)time.tv_nsec >= NANOSECONDS_PER_SECOND)
        return DARWIN_KERN_INVALID_VALUE;
    uint64_t nanoseconds = (uint64_t)time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
    darwin_kern_return_t result =
        sleep_until(type ? kernel_deadline_after(nanoseconds) : nanoseconds);
    if (woken)
        darwin_clock_get_time(MACH_SYSTEM_CLOCK_NAME, woken);
    return result;
}
