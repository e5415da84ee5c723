// A timeout that lasts across several of the host's waits.
#pragma once

#include "system/time/nanoseconds.h"

#include <stdint.h>
#include <time.h>

constexpr uint64_t FOREVER = UINT64_MAX;

struct deadline {
    uint64_t left, end; // nanoseconds; the clock is not read for a timeout of 0 or FOREVER
};

static inline bool is_valid_timeout(const struct timespec *timeout) {
    return !timeout || (timeout->tv_sec >= 0 && timeout->tv_sec <= INT32_MAX &&
                        timeout->tv_nsec >= 0 && timeout->tv_nsec < NANOSECONDS_PER_SECOND);
}

static inline struct deadline deadline_after(const struct timespec *timeout) {
    if (!timeout)
        return (struct deadline){FOREVER};
    uint64_t left = nanoseconds_of_timespec(*timeout);
    return (struct deadline){left, left ? clock_nanoseconds(CLOCK_MONOTONIC) + left : 0};
}

static inline void deadline_update(struct deadline *deadline) {
    if (!deadline->end)
        return;
    uint64_t now = clock_nanoseconds(CLOCK_MONOTONIC);
    deadline->left = now < deadline->end ? deadline->end - now : 0;
}
