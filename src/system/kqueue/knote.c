// Registrations: finding, adding, changing and dropping them, and the flags that all filters share.
#include "system/kqueue/queue.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 64 };

static const struct filter *filter_named(int name) {
    switch (name) {
    case DARWIN_EVFILT_READ:
    case DARWIN_EVFILT_WRITE:
    case DARWIN_EVFILT_EXCEPT:
        return &stream_filter;
    case DARWIN_EVFILT_VNODE:
        return &vnode_filter;
    case DARWIN_EVFILT_PROC:
        return &process_filter;
    case DARWIN_EVFILT_SIGNAL:
        return &signal_filter;
    case DARWIN_EVFILT_TIMER:
        return &timer_filter;
    case DARWIN_EVFILT_MACHPORT:
        return &machport_filter;
    case DARWIN_EVFILT_USER:
        return &user_filter;
    default:
        return nullptr;
    }
}

static bool is_same_registration(const kevent_record *one, const kevent_record *other) {
    if (one->ident != other->ident || one->filter != other->filter ||
        (one->flags ^ other->flags) & DARWIN_EV_UDATA_SPECIFIC)
        return false;
    return !(one->flags & DARWIN_EV_UDATA_SPECIFIC) || one->udata == other->udata;
}

static struct knote *first_in_bucket(const struct kqueue *queue, uint64_t ident) {
    return queue->knote_count ? *knote_bucket(queue, ident) : nullptr;
}

static struct knote *find(const struct kqueue *queue, const kevent_record *change) {
    struct knote *knote = first_in_bucket(queue, change->ident);
    while (knote && !is_same_registration(&knote->registered, change))
        knote = knote->next_in_bucket;
    return knote;
}

static void insert(struct kqueue *queue, struct knote *knote) {
    struct knote **bucket = knote_bucket(queue, knote->registered.ident);
    knote->next_in_bucket = *bucket;
    *bucket = knote;
}

static bool make_room(struct kqueue *queue) {
    size_t old_count = queue->bucket_count;
    if (queue->knote_count < old_count)
        return true;
    size_t count = old_count ? 2 * old_count : FIRST_BUCKET_COUNT;
    struct knote **old = queue->buckets, **buckets = calloc(count, sizeof *buckets);
    if (!buckets)
        return false;
    queue->buckets = buckets;
    queue->bucket_count = count;
    for (size_t i = 0; i < old_count; i++) {
        for (struct knote *knote = old[i], *next; knote; knote = next) {
            next = knote->next_in_bucket;
            insert(queue, knote);
        }
    }
    free(old);
    return true;
}

static void set_state(struct kqueue *queue, struct knote *knote, bool active, bool disabled) {
    bool was_listed = knote->is_active && !knote->is_disabled, is_listed = active && !disabled;
    knote->is_active = active;
    knote->is_disabled = disabled;
    if (is_listed && !was_listed)
        TAILQ_INSERT_TAIL(&queue->active, knote, active_link);
    else if (was_listed && !is_listed)
        TAILQ_REMOVE(&queue->active, knote, active_link);
}

void knote_set_active(struct kqueue *queue, struct knote *knote, bool is_active) {
    set_state(queue, knote, is_active, knote->is_disabled);
}

static struct knote *allocate(struct kqueue *queue) {
    struct knote *knote = queue->spare;
    if (!knote)
        return calloc(1, sizeof *knote);
    queue->spare = knote->next_in_bucket;
    *knote = (struct knote){.generation = knote->generation};
    return knote;
}

static void recycle(struct kqueue *queue, struct knote *knote) {
    knote_set_active(queue, knote, false);
    knote->generation++;
    knote->next_in_bucket = queue->spare;
    queue->spare = knote;
}

static void drop(struct kqueue *queue, struct knote *knote) {
    struct knote **link = knote_bucket(queue, knote->registered.ident);
    while (*link != knote)
        link = &(*link)->next_in_bucket;
    *link = knote->next_in_bucket;
    queue->knote_count--;
    if (knote->filter->detach)
        knote->filter->detach(queue, knote);
    recycle(queue, knote);
}

void knote_drop_descriptor(struct kqueue *queue, int descriptor) {
    for (struct knote *knote = first_in_bucket(queue, descriptor), *next; knote; knote = next) {
        next = knote->next_in_bucket;
        if (knote->filter->takes_descriptor && knote->registered.ident == (uint64_t)descriptor)
            drop(queue, knote);
    }
}

void knote_drop_all(struct kqueue *queue) {
    for (size_t i = 0; i < queue->bucket_count; i++)
        while (queue->buckets[i])
            drop(queue, queue->buckets[i]);
}

static int add(struct kqueue *queue, const kevent_record *change) {
    const struct filter *filter = filter_named(change->filter);
    if (!filter)
        return DARWIN_ENOTSUP;
    if (filter->takes_descriptor &&
        (change->ident >= DESCRIPTOR_LIMIT || descriptor_has(change->ident, DESCRIPTOR_HIDDEN)))
        return DARWIN_EBADF;
    int error = filter == &stream_filter ? 0 : queue_need_doorbell(queue);
    if (error)
        return error;
    struct knote *knote = make_room(queue) ? allocate(queue) : nullptr;
    if (!knote)
        return DARWIN_ENOMEM;

    knote->registered = *change;
    knote->registered.flags &= ~DARWIN_EV_SYSFLAGS;
    knote->filter = filter;
    knote->is_disabled = change->flags & DARWIN_EV_DISABLE;
    error = filter->attach(queue, knote, change);
    if (error) {
        recycle(queue, knote);
        return error;
    }
    insert(queue, knote);
    queue->knote_count++;
    if (filter->takes_descriptor)
        descriptor_set_mark(change->ident, DESCRIPTOR_WATCHED, true);
    return 0;
}

// As on Darwin, EV_CLEAR, EV_ONESHOT and EV_DISPATCH stay as they were when the knote was added.
static int modify(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    if (change->flags & (DARWIN_EV_ENABLE | DARWIN_EV_DISABLE))
        set_state(queue, knote, knote->is_active, change->flags & DARWIN_EV_DISABLE);
    knote->registered.udata = change->udata;
    return knote->filter->touch ? knote->filter->touch(queue, knote, change) : 0;
}

int knote_change(struct kqueue *queue, const kevent_record *change) {
    if (change->filter >= 0 || change->filter < -DARWIN_EVFILT_SYSCOUNT)
        return DARWIN_EINVAL;
    struct knote *knote = find(queue, change);
    if (!knote) {
        bool adds = (change->flags & (DARWIN_EV_ADD | DARWIN_EV_DELETE)) == DARWIN_EV_ADD;
        return adds ? add(queue, change) : DARWIN_ENOENT;
    }
    if (!(change->flags & DARWIN_EV_DELETE))
        return modify(queue, knote, change);
    drop(queue, knote);
    return 0;
}

bool knote_report(struct kqueue *queue, struct knote *knote, uint32_t host_events,
                  kevent_record *event) {
    if (knote->is_disabled)
        return false;
    bool was_active = knote->is_active;
    knote_set_active(queue, knote, false);
    *event = knote->registered;
    event->fflags = 0;
    event->data = 0;
    if (!knote->filter->collect(queue, knote, host_events, event))
        return false;
    if (event->flags & DARWIN_EV_ONESHOT)
        drop(queue, knote);
    else
        set_state(queue, knote, was_active && !(event->flags & DARWIN_EV_CLEAR),
                  event->flags & DARWIN_EV_DISPATCH);
    return true;
}
