// Queues. A piece of work is admitted by its own queue, then by that queue's target, and so on down
// to a root, which finds it a thread. It holds its place in each of them until it has run.
#pragma once

#include "system/dispatch/object.h"

#include <semaphore.h>

struct work {
    struct work *next;
    dispatch_function *function;
    void *context;
    struct queue *queue;      // its own
    struct group *group;      // left once it has run
    bool is_barrier;          // in its own queue
    bool overcommits;         // has come through a serial queue
    struct queue *new_target; // if set, it does nothing but change its queue's target
    struct caller *caller;    // waits for it
};

struct caller {
    const struct queue_frame *frame; // what it is running meanwhile
    sem_t woken;
    bool runs_the_work;
};

struct work_list {
    struct work *first, *last;
};

static inline void append_work(struct work_list *list, struct work *work) {
    work->next = nullptr;
    *(list->first ? &list->last->next : &list->first) = work;
    list->last = work;
}

static inline struct work *take_work(struct work_list *list) {
    struct work *work = list->first;
    if (work)
        list->first = work->next;
    return work;
}

struct queue {
    struct object object;
    const char *label;
    bool is_concurrent;
    unsigned qos_class;
    int relative_priority;

    pthread_mutex_t lock;
    struct work_list waiting;
    long admitted;
    bool is_exclusive; // what is admitted must run alone
    struct specific *specifics;
};

extern struct queue darwin__dispatch_main_q;
extern const struct object_type queue_type;

static inline bool is_global_queue(const struct queue *queue) {
    return !queue->object.type && queue != &darwin__dispatch_main_q;
}

struct queue *darwin_dispatch_get_global_queue(long identifier, unsigned long flags);
struct queue *or_default_queue(struct queue *queue);
struct queue *darwin_dispatch_queue_create(const char *label, const void *attributes);
struct queue *darwin_dispatch_queue_create_with_target(const char *label, const void *attributes,
                                                       struct queue *target);
void destroy_queue(struct object *object);
bool is_valid_qos(unsigned class, int relative_priority);

// The work retains its queue, and submitting it hands it over.
struct work *new_work(struct queue *queue, void *context, dispatch_function *function);
struct work *new_block_work(struct queue *queue, const void *block);
void submit_work(struct work *work);

// Runs work that a root has handed to this thread; finish_work then gives up its places.
void run_work(struct work *work);
void finish_work(struct work *work);

void darwin_dispatch_async_f(struct queue *queue, void *context, dispatch_function *function);
void darwin_dispatch_sync_f(struct queue *queue, void *context, dispatch_function *function);

// The queues on whose behalf a thread is running, innermost first.
struct queue_frame {
    struct queue *queue;
    bool is_barrier;
    const struct queue_frame *outer;
};

const struct queue_frame *current_queue_frame();
void call_on_queue(struct queue *queue, bool is_barrier, void *context,
                   dispatch_function *function);

// Whether the thread runs on the queue or on one that targets it; and whether it has it to itself.
bool runs_on_queue(const struct queue *queue, bool exclusively);

// The roots.
void run_on_worker(struct work *work);
void run_on_main_thread(struct work *work);

// As dispatch functions whose context is a block.
void call_block(void *block);
void call_and_release_block(void *block);
bool is_barrier_block(const void *block);

struct group *darwin_dispatch_group_create();
void darwin_dispatch_group_enter(struct group *group);
void darwin_dispatch_group_leave(struct group *group);
long darwin_dispatch_group_wait(struct group *group, uint64_t timeout);
void darwin_dispatch_group_notify(struct group *group, struct queue *queue, const void *block);
void darwin_dispatch_group_notify_f(struct group *group, struct queue *queue, void *context,
                                    dispatch_function *function);
