// The way of a piece of work through the queues.
#include "system/blocks/blocks.h"
#include "system/dispatch/queue.h"
#include "system/threads/threads.h"

#include <stdlib.h>

void *(*dispatch_push_autorelease_pool)();
void (*dispatch_pop_autorelease_pool)(void *pool);

static thread_local const struct queue_frame *innermost_frame;

const struct queue_frame *current_queue_frame() {
    static const struct queue_frame main_frame = {&darwin__dispatch_main_q};
    return !innermost_frame && darwin_pthread_main_np() ? &main_frame : innermost_frame;
}

static void leave_frame(const struct queue_frame *frame) { innermost_frame = frame->outer; }

void call_on_queue(struct queue *queue, bool is_barrier, void *context,
                   dispatch_function *function) {
    [[gnu::cleanup(leave_frame)]]
    const struct queue_frame frame = {queue, is_barrier, current_queue_frame()};
    innermost_frame = &frame;
    function(context);
}

static bool frames_hold(const struct queue_frame *frame, const struct queue *queue,
                        bool exclusively) {
    for (; frame; frame = frame->outer) {
        for (const struct queue *link = frame->queue; link; link = link->object.target) {
            bool alone = !link->is_concurrent || (link == frame->queue && frame->is_barrier);
            if (link == queue && (alone || !exclusively))
                return true;
        }
    }
    return false;
}

bool runs_on_queue(const struct queue *queue, bool exclusively) {
    return frames_hold(current_queue_frame(), queue, exclusively);
}

static void enter_queue(struct queue *queue, struct work *work);

static void pass_on(struct queue *queue, struct work *work) {
    work->overcommits |= !queue->is_concurrent;
    if (queue == &darwin__dispatch_main_q)
        run_on_main_thread(work);
    else
        enter_queue(queue->object.target, work);
}

// A target changes only while its queue has nothing admitted, so work sees one chain throughout.
// Releasing the old one could run the program's code under our lock, so a worker does that.
static void change_target(struct queue *queue, struct work *change) {
    struct queue *previous = queue->object.target;
    queue->object.target = change->new_target;
    *change = (struct work){.function = darwin_dispatch_release, .context = previous};
    change->queue = or_default_queue(nullptr);
    run_on_worker(change);
}

// Holds the lock while passing work on, so that it reaches the target in order.
static void admit_waiting_work(struct queue *queue) {
    struct work *work;
    while ((work = queue->waiting.first) && !queue->object.suspensions) {
        bool exclusive = !queue->is_concurrent || (work->is_barrier && work->queue == queue);
        if (queue->admitted && (exclusive || queue->is_exclusive))
            return;
        take_work(&queue->waiting);
        if (work->new_target) {
            change_target(queue, work);
            continue;
        }
        queue->admitted++;
        queue->is_exclusive = exclusive;
        pass_on(queue, work);
    }
}

static void enter_queue(struct queue *queue, struct work *work) {
    if (is_global_queue(queue) && work->caller) {
        work->caller->runs_the_work = true;
        sem_post(&work->caller->woken);
    } else if (is_global_queue(queue)) {
        run_on_worker(work);
    } else if (work->caller && frames_hold(work->caller->frame, queue, true)) {
        dispatch_misused("dispatch_sync called on queue already owned by current thread");
    } else {
        pthread_mutex_lock(&queue->lock);
        append_work(&queue->waiting, work);
        admit_waiting_work(queue);
        pthread_mutex_unlock(&queue->lock);
    }
}

// From the root up, since a queue that is left may change its target.
static void leave_queue(struct queue *queue) {
    if (!queue || is_global_queue(queue))
        return;
    leave_queue(queue->object.target);
    pthread_mutex_lock(&queue->lock);
    queue->admitted--;
    admit_waiting_work(queue);
    pthread_mutex_unlock(&queue->lock);
}

static void resume_queue(struct object *object) {
    struct queue *queue = (struct queue *)object;
    pthread_mutex_lock(&queue->lock);
    admit_waiting_work(queue);
    pthread_mutex_unlock(&queue->lock);
}

static void retarget_queue(struct object *object, struct queue *target) {
    struct work *change = dispatch_allocate(sizeof *change);
    *change =
        (struct work){.queue = (struct queue *)object, .is_barrier = true, .new_target = target};
    if (!object->inactive) {
        enter_queue(change->queue, change);
        return;
    }
    // It also applies to the work that an inactive queue already has.
    struct queue *queue = change->queue;
    pthread_mutex_lock(&queue->lock);
    change_target(queue, change);
    pthread_mutex_unlock(&queue->lock);
}

const struct object_type queue_type = {destroy_queue, resume_queue, retarget_queue};

struct work *new_work(struct queue *queue, void *context, dispatch_function *function) {
    struct work *work = dispatch_allocate(sizeof *work);
    *work = (struct work){.function = function, .context = context, .queue = queue};
    darwin_dispatch_retain(queue);
    return work;
}

struct work *new_block_work(struct queue *queue, const void *block) {
    struct work *work = new_work(queue, darwin__Block_copy(block), call_and_release_block);
    work->is_barrier = is_barrier_block(block);
    return work;
}

void submit_work(struct work *work) { enter_queue(work->queue, work); }

void run_work(struct work *work) {
    void *(*push)() = dispatch_push_autorelease_pool;
    void *pool = push ? push() : nullptr;
    call_on_queue(work->queue, work->is_barrier, work->context, work->function);
    if (push)
        dispatch_pop_autorelease_pool(pool);
}

void finish_work(struct work *work) {
    leave_queue(work->queue);
    if (work->caller) {
        sem_post(&work->caller->woken);
        return;
    }
    if (work->group)
        darwin_dispatch_group_leave(work->group);
    darwin_dispatch_release(work->queue);
    free(work);
}

static void leave_and_release(struct queue **queue) {
    leave_queue(*queue);
    darwin_dispatch_release(*queue);
}

// The caller runs the work itself, unless it belongs on the main thread.
static void run_and_wait(struct queue *queue, bool is_barrier, void *context,
                         dispatch_function *function) {
    struct caller caller = {current_queue_frame()};
    struct work work = {nullptr,          function, context, queue, .is_barrier = is_barrier,
                        .caller = &caller};
    darwin_dispatch_retain(queue);
    sem_init(&caller.woken, 0, 0);
    submit_work(&work);
    while (sem_wait(&caller.woken) < 0)
        continue;
    if (!caller.runs_the_work) {
        darwin_dispatch_release(queue);
        return;
    }
    [[gnu::cleanup(leave_and_release)]] struct queue *held = queue;
    call_on_queue(held, is_barrier, context, function);
}

void darwin_dispatch_sync_f(struct queue *queue, void *context, dispatch_function *function) {
    run_and_wait(queue, false, context, function);
}

void darwin_dispatch_barrier_sync_f(struct queue *queue, void *context,
                                    dispatch_function *function) {
    run_and_wait(queue, true, context, function);
}

void darwin_dispatch_sync(struct queue *queue, void *block) {
    run_and_wait(queue, is_barrier_block(block), block, call_block);
}

void darwin_dispatch_barrier_sync(struct queue *queue, void *block) {
    run_and_wait(queue, true, block, call_block);
}

void darwin_dispatch_async_f(struct queue *queue, void *context, dispatch_function *function) {
    submit_work(new_work(queue, context, function));
}

void darwin_dispatch_async(struct queue *queue, const void *block) {
    submit_work(new_block_work(queue, block));
}

static void submit_barrier(struct work *work) {
    work->is_barrier = true;
    submit_work(work);
}

void darwin_dispatch_barrier_async_f(struct queue *queue, void *context,
                                     dispatch_function *function) {
    submit_barrier(new_work(queue, context, function));
}

void darwin_dispatch_barrier_async(struct queue *queue, const void *block) {
    submit_barrier(new_block_work(queue, block));
}
