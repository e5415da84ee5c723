// The inside of a kqueue.
//
// A kqueue is an epoll instance, and the program's descriptor is a duplicate of it, so it can be
// polled. Each registration is a knote, as in BSD. A knote on a pipe, socket or terminal is one
// epoll entry, and is reported straight from it. Every other knote waits on the queue's active
// list, and a doorbell in the epoll instance rings for as long as that list is not empty.
#pragma once

#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/kqueue/deadline.h"
#include "system/kqueue/kqueue.h"
#include "system/mach/ipc.h"

#include <pthread.h>
#include <sys/epoll.h>
#include <sys/queue.h>
#include <sys/types.h>

typedef struct darwin_kevent64_s kevent_record;

// epoll has one entry, with one mode, for a descriptor; kqueue has one for each filter. So a second
// filter on a descriptor goes in a second epoll instance, a lane, that is nested in the first.
enum { LANE_COUNT = 8 };

// What an epoll entry stands for. Any larger value comes from knote_token.
enum token {
    TOKEN_DOORBELL = LANE_COUNT,
    TOKEN_TIMERS,
    TOKEN_FILE_CHANGES,
    TOKEN_SIGNALS,
};

struct stream_state {
    int lane;
    int capacity;    // for writing, once it has been asked for
    bool is_socket;  // known once `capacity` is
    bool is_lurking; // Linux calls it ready and Darwin would not, so it waits for a change
};

struct vnode_state {
    int watch, parent_watch;
    bool is_directory;
    off_t size;
    nlink_t links;
    uint32_t notes;
};

struct timer_state {
    uint64_t deadline, interval; // nanoseconds of CLOCK_MONOTONIC
    bool is_running;
};

struct machport_state {
    struct mach_watch watch;
    struct hidden_descriptor bell;
};

// Knotes are recycled and never freed, so a stale token is harmless and close needs no allocator.
struct knote {
    kevent_record registered;
    const struct filter *filter;
    uint16_t generation;
    bool is_disabled, is_active;
    struct knote *next_in_bucket;
    TAILQ_ENTRY(knote) active_link, filter_link;
    union {
        struct stream_state stream;
        struct vnode_state vnode;
        struct timer_state timer;
        struct hidden_descriptor process;
        struct machport_state machport;
        uint64_t signals_seen;
    };
};

TAILQ_HEAD(knote_list, knote);

// These are never freed either, so that kevent and close can find one without a global lock.
struct kqueue {
    pthread_mutex_t lock;
    struct kqueue *next;
    atomic_bool is_taken;
    int references, waiters; // it is closed once it has no references

    struct knote **buckets, *spare;
    size_t bucket_count, knote_count;
    struct knote_list active, timers, vnodes, signals;

    struct hidden_descriptor lanes[LANE_COUNT], doorbell, timer, file_changes;
    bool doorbell_rings;
};

// A filter's functions run with the queue locked. Those that return an int give a Darwin error.
struct filter {
    int (*attach)(struct kqueue *, struct knote *, const kevent_record *change);
    int (*touch)(struct kqueue *, struct knote *, const kevent_record *change);
    void (*detach)(struct kqueue *, struct knote *);
    // Fills in the event's fflags and data, or says that there is nothing to report after all.
    bool (*collect)(struct kqueue *, struct knote *, uint32_t host_events, kevent_record *event);
    bool takes_descriptor;
};

extern const struct filter stream_filter, regular_file_filter, vnode_filter, timer_filter,
    user_filter, signal_filter, process_filter, machport_filter;

// queue.c

// Null unless the descriptor is a kqueue.
struct kqueue *queue_of(int descriptor);
void queue_lock(struct kqueue *queue);
void queue_unlock(struct kqueue *queue);

// Has the queue's epoll instance report a descriptor that is readable. Returns a Darwin error.
int queue_listen(struct kqueue *queue, int descriptor, uint32_t mode, uint64_t token);

// The same for a descriptor just made, or the -1 of a failure, which `hidden` takes over.
int queue_adopt(struct kqueue *queue, struct hidden_descriptor *hidden, int descriptor,
                uint32_t mode, uint64_t token);

int queue_need_doorbell(struct kqueue *queue);

// knote.c

// Applies one entry of a change list. Returns a Darwin error.
int knote_change(struct kqueue *queue, const kevent_record *change);

// Fills in the knote's event, if it has one, and applies EV_ONESHOT, EV_DISPATCH and EV_CLEAR.
bool knote_report(struct kqueue *queue, struct knote *knote, uint32_t host_events,
                  kevent_record *event);

void knote_set_active(struct kqueue *queue, struct knote *knote, bool is_active);
void knote_drop_descriptor(struct kqueue *queue, int descriptor);
void knote_drop_all(struct kqueue *queue);

// The head of the chain that holds every knote with this identifier, among others.
static inline struct knote **knote_bucket(const struct kqueue *queue, uint64_t ident) {
    return &queue->buckets[(ident * 0x9e3779b97f4a7c15 >> 32) & (queue->bucket_count - 1)];
}

enum { TOKEN_ADDRESS_BITS = 48 };

static inline uint64_t knote_token(const struct knote *knote) {
    return (uint64_t)knote->generation << TOKEN_ADDRESS_BITS | (uintptr_t)knote;
}

// Null if the knote was dropped after epoll reported it.
static inline struct knote *knote_of_token(uint64_t token) {
    struct knote *knote = (struct knote *)(token & ((1ull << TOKEN_ADDRESS_BITS) - 1));
    return knote_token(knote) == token ? knote : nullptr;
}

// Each of these reads its source, and activates the knotes that it concerns.
void timers_expire(struct kqueue *queue);
void vnodes_read_changes(struct kqueue *queue);
void signal_filters_update(struct kqueue *queue);
