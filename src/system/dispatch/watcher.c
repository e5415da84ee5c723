// The thread that turns kqueue's events into those of sources. Sources that watch the same thing
// share a filter, which asks for all that any of them wants.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/dispatch/source.h"
#include "system/kqueue/kqueue.h"
#include "system/threads/threads.h"

static struct {
    pthread_mutex_t lock;
    struct kqueue *kqueue;
    struct source *by_handle[256];
} watcher;

bool reports_level(const struct source *source) {
    int filter = source->type->filter;
    return filter == DARWIN_EVFILT_READ || filter == DARWIN_EVFILT_WRITE ||
           filter == DARWIN_EVFILT_MACHPORT;
}

static struct source **list_for(uintptr_t handle) {
    return &watcher.by_handle[handle % COUNT_OF(watcher.by_handle)];
}

static bool awaits(const struct source *source, const struct darwin_kevent *event) {
    return source->is_armed && source->handle == event->ident &&
           source->type->filter == event->filter;
}

static int update_filter(uintptr_t handle, int16_t filter, bool is_level) {
    struct darwin_kevent change = {handle, filter, DARWIN_EV_DELETE};
    for (const struct source *source = *list_for(handle); source; source = source->next_watched) {
        if (awaits(source, &change)) {
            change.flags = DARWIN_EV_ADD | (is_level ? DARWIN_EV_ONESHOT : DARWIN_EV_CLEAR);
            change.fflags |= source->mask;
        }
    }
    return kqueue_private_kevent(watcher.kqueue, &change, 1, nullptr, 0, nullptr);
}

static void distribute(const struct darwin_kevent *event) {
    for (struct source *source = *list_for(event->ident); source; source = source->next_watched) {
        if (!awaits(source, event))
            continue;
        source->is_armed = !reports_level(source);
        source_merge(source, source->mask ? event->fflags & source->mask : (uintptr_t)event->data);
    }
}

static void *watch(void *kqueue) {
    struct darwin_kevent events[16];
    while (true) {
        int count = kqueue_private_kevent(kqueue, nullptr, 0, events, COUNT_OF(events), nullptr);
        pthread_mutex_lock(&watcher.lock);
        for (int i = 0; i < count; i++)
            distribute(&events[i]);
        pthread_mutex_unlock(&watcher.lock);
    }
    return nullptr;
}

static void forget_watcher() { watcher = (typeof(watcher)){}; }

static void watch_for_fork() { pthread_atfork(nullptr, nullptr, forget_watcher); }

static void lock_watcher() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_fork);
    pthread_mutex_lock(&watcher.lock);
}

static void start_watcher() {
    if (!(watcher.kqueue = kqueue_create_private()) || threads_start_helper(watch, watcher.kqueue))
        stop_program("dispatch: cannot start watching for events");
}

// A process that is already gone has exited. Anything else that cannot be watched ends its source.
static void handle_refusal(struct source *source) {
    if (errno == DARWIN_ESRCH && (source->mask & DARWIN_NOTE_EXIT))
        source_merge(source, DARWIN_NOTE_EXIT);
    else if (errno == DARWIN_ENOTSUP)
        stop_program("dispatch_source_create: the events %#lx cannot be watched", source->mask);
    else
        source_end(source);
}

void watch_source(struct source *source) {
    lock_watcher();
    if (!watcher.kqueue)
        start_watcher();
    if (!source->is_listed) {
        source->next_watched = *list_for(source->handle);
        *list_for(source->handle) = source;
    }
    source->is_listed = source->is_armed = true;
    if (update_filter(source->handle, source->type->filter, reports_level(source)) < 0)
        handle_refusal(source);
    pthread_mutex_unlock(&watcher.lock);
}

void unwatch_source(struct source *source) {
    lock_watcher();
    struct source **link = list_for(source->handle);
    while (*link && *link != source)
        link = &(*link)->next_watched;
    if (*link) {
        *link = source->next_watched;
        update_filter(source->handle, source->type->filter, reports_level(source));
    }
    source->is_listed = source->is_armed = false;
    pthread_mutex_unlock(&watcher.lock);
}
