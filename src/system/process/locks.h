// The locks on what a process has one of. A fork holds them all, so that its child finds nothing
// half changed, and they put off signal handlers, which may fork.
#pragma once

#include "system/signals/signals.h"

#include <pthread.h>

// In the order in which they may be taken.
enum process_lock {
    LOCK_FORK_HANDLERS,
    LOCK_SHELL_COMMANDS,
    LOCK_EXIT_HANDLERS,
    LOCK_ENVIRONMENT,
    PROCESS_LOCK_COUNT,
};

extern pthread_mutex_t process_locks[PROCESS_LOCK_COUNT];

static inline void process_lock(enum process_lock which) {
    signals_hold();
    pthread_mutex_lock(&process_locks[which]);
}

static inline void process_unlock(enum process_lock which) {
    pthread_mutex_unlock(&process_locks[which]);
    signals_release();
}
