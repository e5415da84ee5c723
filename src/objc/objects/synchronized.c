// @synchronized. An object has a lock only while some thread holds it or waits for it.
#include "objc/compiled.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <stdlib.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

struct monitor {
    struct objc_lock lock;
    id object;
    size_t users;
    struct monitor *next;
};

// Idle ones stay in their list, for any object to use.
static struct monitor *monitors[LOCK_STRIPES];

static struct monitor *start_using(id object) {
    HOLD(SYNCHRONIZED_LOCKS + stripe_of(object));
    struct monitor **list = &monitors[stripe_of(object)], *chosen = nullptr;
    for (struct monitor *monitor = *list; monitor; monitor = monitor->next)
        if (monitor->object == object || (!chosen && !monitor->users))
            chosen = monitor;
    if (!chosen) {
        chosen = aligned_alloc(alignof(struct monitor), sizeof *chosen);
        if (!chosen)
            objc_fatal("out of memory");
        *chosen = (struct monitor){.next = *list};
        *list = chosen;
    }
    chosen->object = object;
    chosen->users++;
    return chosen;
}

int darwin_objc_sync_enter(id object) {
    if (object)
        lock_take(&start_using(object)->lock);
    else
        TRACE(DEBUG_NIL_SYNC,
              "NIL SYNC DEBUG: @synchronized(nil); set a breakpoint on objc_sync_nil to debug");
    return OBJC_SYNC_SUCCESS;
}

int darwin_objc_sync_try_enter(id object) {
    if (!object)
        return true;
    HOLD(SYNCHRONIZED_LOCKS + stripe_of(object));
    struct monitor *monitor = start_using(object);
    if (lock_try(&monitor->lock))
        return true;
    monitor->users--;
    return false;
}

int darwin_objc_sync_exit(id object) {
    if (!object)
        return OBJC_SYNC_SUCCESS;
    HOLD(SYNCHRONIZED_LOCKS + stripe_of(object));
    struct monitor *monitor = monitors[stripe_of(object)];
    while (monitor && monitor->object != object)
        monitor = monitor->next;
    if (!monitor || !lock_is_mine(&monitor->lock))
        return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    lock_drop(&monitor->lock);
    monitor->users--;
    return OBJC_SYNC_SUCCESS;
}
