// Mach time counts the host's CLOCK_MONOTONIC in ticks, whose length depends on the processor.
#pragma once

#include "mach_timebase.h"

#include <stdckdint.h>
#include <stdint.h>

// Saturates, so that a deadline of "never" stays one.
static inline uint64_t mach_ticks_to_nanoseconds(uint64_t ticks) {
    uint64_t scaled;
    if (ckd_mul(&scaled, ticks, MACH_TIMEBASE_NUMERATOR))
        return UINT64_MAX;
    return scaled / MACH_TIMEBASE_DENOMINATOR;
}

static inline uint64_t mach_nanoseconds_to_ticks(uint64_t nanoseconds) {
    uint64_t whole = nanoseconds / MACH_TIMEBASE_NUMERATOR;
    uint64_t rest = nanoseconds % MACH_TIMEBASE_NUMERATOR;
    return whole * MACH_TIMEBASE_DENOMINATOR +
           rest * MACH_TIMEBASE_DENOMINATOR / MACH_TIMEBASE_NUMERATOR;
}
