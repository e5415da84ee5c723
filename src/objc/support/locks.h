// Every lock of the runtime. They are recursive, since a program's own -retain may run under one.
#pragma once

#include "objc/support/containers.h"

#include <pthread.h>

struct objc_lock {
    alignas(64) pthread_mutex_t mutex;
    _Atomic pthread_t owner;
    unsigned depth;
};

// Data kept per address is spread over this many locks.
enum { LOCK_STRIPES = 16 };

static inline size_t stripe_of(const void *address) {
    return hash_address(address) / (UINT32_MAX / LOCK_STRIPES + 1);
}

// In the order in which they may be taken.
enum {
    PROPERTY_LOCKS,
    ASSOCIATION_LOCK = PROPERTY_LOCKS + LOCK_STRIPES,
    WEAK_LOCKS,
    SYNCHRONIZED_LOCKS = WEAK_LOCKS + LOCK_STRIPES,
    RUNTIME_LOCK = SYNCHRONIZED_LOCKS + LOCK_STRIPES, // classes, protocols, selectors and images
    RETAIN_COUNT_LOCK,
    LOCK_COUNT,
};

extern struct objc_lock objc_locks[LOCK_COUNT];

struct objc_lock *lock_take(struct objc_lock *lock);
bool lock_try(struct objc_lock *lock);
void lock_drop(struct objc_lock *lock);
bool lock_is_mine(const struct objc_lock *lock);

// The runtime lock has a condition variable.
void runtime_lock_wait();
void runtime_lock_notify();

static inline void lock_drop_held(struct objc_lock **held) { lock_drop(*held); }

// Holds a lock until the block is left, even by an exception.
#define HOLD_AS(name, lock) \
    struct objc_lock *name [[gnu::cleanup(lock_drop_held), maybe_unused]] = lock_take(lock)
#define HOLD(number) HOLD_AS(held_lock, &objc_locks[number])
#define HOLD_BOTH(one, other) \
    HOLD_AS(outer_lock, &objc_locks[(one) < (other) ? (one) : (other)]); \
    HOLD_AS(inner_lock, &objc_locks[(one) < (other) ? (other) : (one)])

// Makes fork wait until it can hold every lock, so that the child's tables are whole.
void locks_guard_fork();

// True in the child of a process that had several threads.
extern bool objc_forked_with_threads;
