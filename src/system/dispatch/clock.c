// A dispatch time is a count of Mach ticks; with the top bit set, of continuous ticks; and with the
// top two, the negative of the nanoseconds since 1970.
#include "system/dispatch/clock.h"

#include "system/mach/mach.h"

#include <time.h>

constexpr uint64_t CONTINUOUS = UINT64_C(1) << 63;
constexpr uint64_t LATEST = (UINT64_C(1) << 62) - 1;
constexpr uint64_t WALL_CLOCK_NOW = ~UINT64_C(1);

uint64_t current_deadline() { return clock_nanoseconds(CLOCK_MONOTONIC); }

static bool on_wall_clock(uint64_t time) { return time >> 62 == 3; }

// The smallest values are taken: they mean "now" and "forever".
static uint64_t wall_time(__int128 nanoseconds) {
    if (nanoseconds >= LATEST)
        return FOREVER;
    return nanoseconds <= 2 ? WALL_CLOCK_NOW : -(uint64_t)nanoseconds;
}

uint64_t darwin_dispatch_walltime(const struct timespec *when, int64_t delta) {
    __int128 base = when ? (__int128)when->tv_sec * NANOSECONDS_PER_SECOND + when->tv_nsec
                         : clock_nanoseconds(CLOCK_REALTIME);
    return wall_time(base + delta);
}

uint64_t darwin_dispatch_time(uint64_t when, int64_t delta) {
    if (when == FOREVER)
        return FOREVER;
    if (when == WALL_CLOCK_NOW)
        return darwin_dispatch_walltime(nullptr, delta);
    if (on_wall_clock(when))
        return wall_time((__int128)-when + delta);
    uint64_t clock = when & CONTINUOUS, ticks = when & ~CONTINUOUS;
    if (ticks == 0)
        ticks = clock ? darwin_mach_continuous_time() : darwin_mach_absolute_time();
    uint64_t step = mach_nanoseconds_to_ticks(delta < 0 ? -(uint64_t)delta : (uint64_t)delta);
    if (delta < 0)
        return clock | (step < ticks ? ticks - step : 1);
    return ticks + step < LATEST ? clock | (ticks + step) : FOREVER;
}

static uint64_t rebased(uint64_t nanoseconds, clockid_t clock) {
    uint64_t now = clock_nanoseconds(clock), deadline = current_deadline();
    return nanoseconds + deadline > now ? nanoseconds + deadline - now : 0;
}

uint64_t deadline_of(uint64_t time) {
    if (time == FOREVER)
        return FOREVER;
    if (time == 0 || time == CONTINUOUS || time == WALL_CLOCK_NOW)
        return current_deadline();
    if (on_wall_clock(time))
        return rebased(-time, CLOCK_REALTIME);
    uint64_t nanoseconds = mach_ticks_to_nanoseconds(time & ~CONTINUOUS);
    if (nanoseconds >= LATEST)
        return FOREVER;
    return time & CONTINUOUS ? rebased(nanoseconds, CLOCK_BOOTTIME) : nanoseconds;
}

bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline) {
    if (deadline == FOREVER)
        return pthread_cond_wait(condition, lock) == 0;
    struct timespec host = timespec_of_nanoseconds(deadline);
    return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &host) == 0;
}
