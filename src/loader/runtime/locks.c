#include "loader/runtime/locks.h"

#include "loader/runtime/snapshot.h"

#include <pthread.h>

static pthread_mutex_t loading_mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t state_mutex = PTHREAD_MUTEX_INITIALIZER;
static thread_local unsigned loading_depth, state_depth;
static thread_local int cancel_state;

// Opening a file is a cancellation point, and a thread must not end while it holds this.
void lock_loading() {
    if (loading_depth++ == 0) {
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
        pthread_mutex_lock(&loading_mutex);
    }
}

void unlock_loading() {
    if (--loading_depth == 0) {
        pthread_mutex_unlock(&loading_mutex);
        pthread_setcancelstate(cancel_state, nullptr);
    }
}

void lock_state() {
    if (state_depth++ == 0)
        pthread_mutex_lock(&state_mutex);
}

void unlock_state() {
    if (--state_depth == 0)
        pthread_mutex_unlock(&state_mutex);
}

void darwin__dyld_atfork_prepare() { lock_state(); }
void darwin__dyld_atfork_parent() { unlock_state(); }

// fork does not wait for the loading lock, since an initializer may be waiting for the thread that
// forks. The child has consistent tables, and at worst an image whose initializers never finish.
void darwin__dyld_fork_child() {
    if (!loading_depth)
        pthread_mutex_init(&loading_mutex, nullptr);
    forget_snapshot_readers();
    if (state_depth)
        unlock_state();
}

void make_locks_safe_over_fork() {
    pthread_atfork(darwin__dyld_atfork_prepare, darwin__dyld_atfork_parent,
                   darwin__dyld_fork_child);
}
