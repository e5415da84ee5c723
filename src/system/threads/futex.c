#include "system/threads/futex.h"

#include "system/time/nanoseconds.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

struct deadline deadline_after(uint64_t seconds, uint64_t nanoseconds) {
    struct deadline deadline = {CLOCK_MONOTONIC};
    clock_gettime(CLOCK_MONOTONIC, &deadline.time);
    long fraction = deadline.time.tv_nsec + nanoseconds % NANOSECONDS_PER_SECOND;
    deadline.time.tv_sec += (seconds < UINT32_MAX ? seconds : UINT32_MAX) +
                            nanoseconds / NANOSECONDS_PER_SECOND +
                            fraction / NANOSECONDS_PER_SECOND;
    deadline.time.tv_nsec = fraction % NANOSECONDS_PER_SECOND;
    return deadline;
}

// Returns the call's result, or a negated error number.
static int futex(futex_word *word, int operation, enum futex_scope scope, uint32_t value,
                 const struct timespec *time) {
    int program_errno = errno;
    operation |= scope == FUTEX_IN_PROCESS ? FUTEX_PRIVATE_FLAG : 0;
    int result = syscall(SYS_futex, word, operation, value, time, nullptr, FUTEX_BITSET_MATCH_ANY);
    if (result < 0)
        result = -errno;
    errno = program_errno;
    return result;
}

int futex_wait(futex_word *word, uint32_t expected, enum futex_scope scope,
               const struct deadline *deadline) {
    int clock = deadline && deadline->clock == CLOCK_REALTIME ? FUTEX_CLOCK_REALTIME : 0;
    const struct timespec *time = deadline ? &deadline->time : nullptr;
    return -futex(word, FUTEX_WAIT_BITSET | clock, scope, expected, time);
}

int futex_wake(futex_word *word, int count, enum futex_scope scope) {
    int woken = futex(word, FUTEX_WAKE, scope, count, nullptr);
    return woken < 0 ? 0 : woken;
}

void futex_wait_while(futex_word *word, uint32_t value) {
    while (*word == value)
        futex_wait(word, value, FUTEX_IN_PROCESS, nullptr);
}

void futex_publish(futex_word *word, uint32_t value) {
    *word = value;
    futex_wake(word, INT_MAX, FUTEX_IN_PROCESS);
}

void futex_lock_contended(futex_word *lock, enum futex_scope scope) {
    while (atomic_exchange_explicit(lock, FUTEX_CONTENDED, memory_order_acquire) != FUTEX_UNLOCKED)
        futex_wait(lock, FUTEX_CONTENDED, scope, nullptr);
}
