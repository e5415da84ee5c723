// A predicate is 0, then names the thread that runs the function, and at last has the value that
// callers test inline. Waiters sleep on its low half, so there is no lock for a fork to leave held.
#include "system/dispatch/queue.h"
#include "system/threads/futex.h"

#include <limits.h>

enum { DONE = ~0L, HAS_WAITERS = 1 };

static void await_done(_Atomic long *predicate) {
    for (long state; (state = atomic_fetch_or(predicate, HAS_WAITERS)) != DONE;)
        futex_wait((futex_word *)predicate, state | HAS_WAITERS, FUTEX_IN_PROCESS, nullptr);
}

void darwin_dispatch_once_f(_Atomic long *predicate, void *context, dispatch_function *function) {
    long state = *predicate, self = (long)pthread_self();
    if (state == DONE)
        return;
    if ((state & ~HAS_WAITERS) == self)
        dispatch_misused("trying to lock recursively");
    if (!atomic_compare_exchange_strong(predicate, &(long){}, self)) {
        await_done(predicate);
        return;
    }
    function(context);
    if (atomic_exchange(predicate, DONE) & HAS_WAITERS)
        futex_wake((futex_word *)predicate, INT_MAX, FUTEX_IN_PROCESS);
}

void darwin_dispatch_once(_Atomic long *predicate, void *block) {
    darwin_dispatch_once_f(predicate, block, call_block);
}
