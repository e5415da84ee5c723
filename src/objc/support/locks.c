#include "objc/support/locks.h"

#include "system/threads/threads.h"

#include <stdatomic.h>

struct objc_lock objc_locks[LOCK_COUNT];
bool objc_forked_with_threads;

static pthread_cond_t runtime_changed = PTHREAD_COND_INITIALIZER;

// The host's recursive mutex knows its owner by a thread id, which changes across fork.
bool lock_is_mine(const struct objc_lock *lock) {
    return atomic_load_explicit(&lock->owner, memory_order_relaxed) == pthread_self();
}

static void become_owner(struct objc_lock *lock) {
    atomic_store_explicit(&lock->owner, pthread_self(), memory_order_relaxed);
    lock->depth++;
}

struct objc_lock *lock_take(struct objc_lock *lock) {
    if (!lock_is_mine(lock))
        pthread_mutex_lock(&lock->mutex);
    become_owner(lock);
    return lock;
}

bool lock_try(struct objc_lock *lock) {
    if (!lock_is_mine(lock) && pthread_mutex_trylock(&lock->mutex) != 0)
        return false;
    become_owner(lock);
    return true;
}

void lock_drop(struct objc_lock *lock) {
    if (--lock->depth)
        return;
    atomic_store_explicit(&lock->owner, 0, memory_order_relaxed);
    pthread_mutex_unlock(&lock->mutex);
}

void runtime_lock_wait() {
    struct objc_lock *lock = &objc_locks[RUNTIME_LOCK];
    unsigned depth = lock->depth;
    lock->depth = 0;
    lock->owner = 0;
    pthread_cond_wait(&runtime_changed, &lock->mutex);
    lock->owner = pthread_self();
    lock->depth = depth;
}

void runtime_lock_notify() { pthread_cond_broadcast(&runtime_changed); }

static bool was_threaded;

static void take_all() {
    for (int i = 0; i < LOCK_COUNT; i++)
        lock_take(&objc_locks[i]);
    was_threaded = darwin_pthread_is_threaded_np();
}

static void drop_all() {
    for (int i = 0; i < LOCK_COUNT; i++)
        lock_drop(&objc_locks[i]);
}

static void drop_all_in_child() {
    objc_forked_with_threads |= was_threaded;
    pthread_cond_init(&runtime_changed, nullptr);
    drop_all();
}

void locks_guard_fork() { pthread_atfork(take_all, drop_all, drop_all_in_child); }
