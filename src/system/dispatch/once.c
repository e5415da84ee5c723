// A predicate is 0, then names the thread that runs the function, and at last has the value that
// callers test inline.
#include "system/dispatch/queue.h"

enum { DONE = ~0L };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t some_finished = PTHREAD_COND_INITIALIZER;

void darwin_dispatch_once_f(_Atomic long *predicate, void *context, dispatch_function *function) {
    long state = *predicate, self = (long)pthread_self();
    if (state == DONE)
        return;
    if (state == self)
        dispatch_misused("trying to lock recursively");
    bool first = atomic_compare_exchange_strong(predicate, &(long){0}, self);
    if (first)
        function(context);
    pthread_mutex_lock(&lock);
    if (first) {
        *predicate = DONE;
        pthread_cond_broadcast(&some_finished);
    }
    while (*predicate != DONE)
        pthread_cond_wait(&some_finished, &lock);
    pthread_mutex_unlock(&lock);
}

void darwin_dispatch_once(_Atomic long *predicate, void *block) {
    darwin_dispatch_once_f(predicate, block, call_block);
}
