// Sleeping on a word, and the simplest lock that can be built from that. None of it changes errno.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

typedef _Atomic uint32_t futex_word;

enum futex_scope { FUTEX_IN_PROCESS, FUTEX_ACROSS_PROCESSES };

struct deadline {
    clockid_t clock; // CLOCK_MONOTONIC or CLOCK_REALTIME
    struct timespec time;
};

struct deadline deadline_after(uint64_t seconds, uint64_t nanoseconds);

// Returns 0 or the host's error number: EAGAIN if the word differs. Null is no deadline.
int futex_wait(futex_word *word, uint32_t expected, enum futex_scope scope,
               const struct deadline *deadline);

// Returns how many threads woke.
int futex_wake(futex_word *word, int count, enum futex_scope scope);

void futex_wait_while(futex_word *word, uint32_t value);
void futex_publish(futex_word *word, uint32_t value);

enum { FUTEX_UNLOCKED, FUTEX_LOCKED, FUTEX_CONTENDED };

void futex_lock_contended(futex_word *lock, enum futex_scope scope);

static inline bool futex_try_lock(futex_word *lock) {
    uint32_t unlocked = FUTEX_UNLOCKED;
    return atomic_compare_exchange_strong_explicit(lock, &unlocked, FUTEX_LOCKED,
                                                   memory_order_acquire, memory_order_relaxed);
}

static inline void futex_lock(futex_word *lock, enum futex_scope scope) {
    if (!futex_try_lock(lock))
        futex_lock_contended(lock, scope);
}

static inline void futex_unlock(futex_word *lock, enum futex_scope scope) {
    if (atomic_exchange_explicit(lock, FUTEX_UNLOCKED, memory_order_release) == FUTEX_CONTENDED)
        futex_wake(lock, 1, scope);
}
