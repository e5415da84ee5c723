// The locks that are a single word: os_unfair_lock and OSSpinLock.
#include "system/threads/thread.h"

// An unfair lock holds its owner's port name, whose lowest bit is cleared while others wait.
enum { NO_WAITERS = 1 };

static bool is_caller(uint32_t word) {
    const struct thread *self = current_thread;
    return (word | NO_WAITERS) == self->port || (word | NO_WAITERS) == self->port_before_fork;
}

static bool replace(futex_word *lock, uint32_t old, uint32_t new) {
    return atomic_compare_exchange_strong(lock, &old, new);
}

int darwin_os_unfair_lock_trylock(futex_word *lock) {
    return replace(lock, 0, current_thread->port);
}

// A thread that has waited cannot know whether it was the last, so it keeps the mark.
static void wait_for_unfair_lock(futex_word *lock) {
    for (;;) {
        uint32_t word = *lock, marked = word & ~NO_WAITERS;
        if (word == 0 && replace(lock, 0, current_thread->port & ~NO_WAITERS))
            return;
        if (is_caller(word))
            stop_program("os_unfair_lock_lock: the calling thread already holds the lock");
        if (word != 0 && replace(lock, word, marked))
            futex_wait(lock, marked, FUTEX_IN_PROCESS, nullptr);
    }
}

void darwin_os_unfair_lock_lock(futex_word *lock) {
    if (!darwin_os_unfair_lock_trylock(lock))
        wait_for_unfair_lock(lock);
}

// The one flag asks to spin before sleeping, which changes nothing that a program can see.
void darwin_os_unfair_lock_lock_with_flags(futex_word *lock, uint32_t flags) {
    if (flags & ~DARWIN_OS_UNFAIR_LOCK_FLAG_ADAPTIVE_SPIN)
        stop_program("os_unfair_lock_lock_with_flags: unknown flags %#x", flags);
    darwin_os_unfair_lock_lock(lock);
}

void darwin_os_unfair_lock_unlock(futex_word *lock) {
    uint32_t word = atomic_exchange_explicit(lock, 0, memory_order_release);
    if (!is_caller(word))
        stop_program("os_unfair_lock_unlock: the calling thread does not hold the lock");
    if (!(word & NO_WAITERS))
        futex_wake(lock, 1, FUTEX_IN_PROCESS);
}

void darwin_os_unfair_lock_assert_owner(const futex_word *lock) {
    if (!is_caller(*lock))
        stop_program("os_unfair_lock_assert_owner: the calling thread does not hold the lock");
}

void darwin_os_unfair_lock_assert_not_owner(const futex_word *lock) {
    if (is_caller(*lock))
        stop_program("os_unfair_lock_assert_not_owner: the calling thread holds the lock");
}

// A spin lock may lie in shared memory, and old code releases one by storing 0, so nobody is woken.
int darwin_OSSpinLockTry(futex_word *lock) { return replace(lock, 0, UINT32_MAX); }

void darwin_OSSpinLockLock(futex_word *lock) {
    while (*lock != 0 || !darwin_OSSpinLockTry(lock))
        sched_yield();
}

void darwin_OSSpinLockUnlock(futex_word *lock) {
    atomic_store_explicit(lock, 0, memory_order_release);
}
