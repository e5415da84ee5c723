// Mach time: ticks since boot.
#include "system/mach/kernel.h"

#include <errno.h>

uint64_t mach_ticks_to_nanoseconds(uint64_t ticks) {
    uint64_t scaled;
    if (__builtin_mul_overflow(ticks, MACH_TIMEBASE_NUMERATOR, &scaled))
        return UINT64_MAX;
    return scaled / MACH_TIMEBASE_DENOMINATOR;
}

uint64_t mach_nanoseconds_to_ticks(uint64_t nanoseconds) {
    uint64_t whole = nanoseconds / MACH_TIMEBASE_NUMERATOR;
    uint64_t rest = nanoseconds % MACH_TIMEBASE_NUMERATOR;
    return whole * MACH_TIMEBASE_DENOMINATOR +
           rest * MACH_TIMEBASE_DENOMINATOR / MACH_TIMEBASE_NUMERATOR;
}

uint64_t darwin_mach_absolute_time(void) {
    return mach_nanoseconds_to_ticks(nanoseconds_on(CLOCK_MONOTONIC));
}

uint64_t darwin_mach_continuous_time(void) {
    return mach_nanoseconds_to_ticks(nanoseconds_on(CLOCK_BOOTTIME));
}

uint64_t darwin_mach_approximate_time(void) {
    return mach_nanoseconds_to_ticks(nanoseconds_on(CLOCK_MONOTONIC_COARSE));
}

darwin_kern_return_t darwin_mach_timebase_info(struct darwin_mach_timebase_info *info) {
    *info = (struct darwin_mach_timebase_info){MACH_TIMEBASE_NUMERATOR, MACH_TIMEBASE_DENOMINATOR};
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_mach_wait_until(uint64_t deadline) {
    struct timespec until = timespec_of_nanoseconds(mach_ticks_to_nanoseconds(deadline));
    until.tv_nsec += until.tv_nsec < NANOSECONDS_PER_SECOND - 1; // the conversion rounded down
    int error = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    return error == EINTR ? DARWIN_KERN_ABORTED : DARWIN_KERN_SUCCESS;
}
