// dispatch_apply. The caller iterates too, so it finishes even if no worker is free to help.
#include "system/blocks/blocks.h"
#include "system/dispatch/clock.h"
#include "system/dispatch/queue.h"

#include <sys/sysinfo.h>

typedef void iteration(void *context, size_t index);

// Counted, because a helper may start long after the loop has ended.
struct loop {
    struct object object;
    iteration *function;
    void *context;
    size_t count;
    _Atomic size_t next, finished;
    struct group *unfinished;
};

static void destroy_loop(struct object *object) {
    darwin_dispatch_release(((struct loop *)object)->unfinished);
}

static void iterate(void *context) {
    struct loop *loop = context;
    size_t done = 0;
    for (size_t index; (index = loop->next++) < loop->count; done++)
        loop->function(loop->context, index);
    if (done && (loop->finished += done) == loop->count)
        darwin_dispatch_group_leave(loop->unfinished);
}

static void help(void *context) {
    struct loop *loop = context;
    call_on_queue(loop->object.target, false, loop, iterate);
    darwin_dispatch_release(loop);
}

static size_t useful_threads(const struct queue *queue) {
    static _Atomic int processors;
    for (; queue; queue = queue->object.target)
        if (!queue->is_concurrent)
            return 1;
    if (!processors)
        processors = get_nprocs();
    return processors;
}

// The caller has been admitted to the queue, and its helpers share that place.
static void lead(void *context) {
    struct loop *loop = context;
    size_t threads = useful_threads(loop->object.target);
    for (size_t started = 1; started < threads && started < loop->count; started++) {
        darwin_dispatch_retain(loop);
        darwin_dispatch_async_f(or_default_queue(nullptr), loop, help);
    }
    iterate(loop);
    darwin_dispatch_group_wait(loop->unfinished, FOREVER);
}

void darwin_dispatch_apply_f(size_t count, struct queue *queue, void *context,
                             iteration *function) {
    static const struct object_type type = {destroy_loop};
    if (count == 0)
        return;
    struct loop *loop = new_object(&type, sizeof *loop, or_default_queue(queue));
    loop->function = function;
    loop->context = context;
    loop->count = count;
    loop->unfinished = darwin_dispatch_group_create();
    darwin_dispatch_group_enter(loop->unfinished);
    if (runs_on_queue(loop->object.target, false))
        lead(loop);
    else
        darwin_dispatch_sync_f(loop->object.target, loop, lead);
    darwin_dispatch_release(loop);
}

void darwin_dispatch_apply(size_t count, struct queue *queue, struct block *block) {
    darwin_dispatch_apply_f(count, queue, block, (iteration *)block->invoke);
}
