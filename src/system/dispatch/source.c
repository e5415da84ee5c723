#include "system/dispatch/source.h"

#include "system/blocks/blocks.h"
#include "system/dispatch/clock.h"
#include "system/kqueue/abi.h"

enum { STRICT_TIMER = 0x1, VNODE_EVENTS = 0x17f };
constexpr uint32_t PROCESS_EVENTS = 0xe8000000;

const struct source_type darwin__dispatch_source_type_data_add = {ADD, PROGRAM},
                         darwin__dispatch_source_type_data_or = {OR, PROGRAM},
                         darwin__dispatch_source_type_data_replace = {REPLACE, PROGRAM},
                         darwin__dispatch_source_type_timer = {ADD, TIMER, 0, STRICT_TIMER},
                         darwin__dispatch_source_type_read = {REPLACE, KQUEUE, DARWIN_EVFILT_READ},
                         darwin__dispatch_source_type_write = {REPLACE, KQUEUE,
                                                               DARWIN_EVFILT_WRITE},
                         darwin__dispatch_source_type_mach_recv = {REPLACE, KQUEUE,
                                                                   DARWIN_EVFILT_MACHPORT},
                         darwin__dispatch_source_type_signal = {ADD, KQUEUE, DARWIN_EVFILT_SIGNAL},
                         darwin__dispatch_source_type_proc = {OR, KQUEUE, DARWIN_EVFILT_PROC,
                                                              PROCESS_EVENTS},
                         darwin__dispatch_source_type_vnode = {OR, KQUEUE, DARWIN_EVFILT_VNODE,
                                                               VNODE_EVENTS};

static bool is_set(struct handler handler) { return handler.function || handler.block; }

static void deliver(void *context);

// One delivery at a time is on its way, so handlers never overlap.
static void schedule_and_unlock(struct source *source) {
    bool has_news = source->is_cancelled
                        ? !source->has_finished
                        : source->has_event || is_set(source->handlers[ON_REGISTRATION]);
    if (has_news && source->has_started && !source->is_scheduled && !source->object.suspensions &&
        dispatch_try_retain(source)) {
        source->is_scheduled = true;
        darwin_dispatch_async_f(source->object.target, source, deliver);
    }
    pthread_mutex_unlock(&source->lock);
}

// Lets go of the lock meanwhile, since the handler may call on the source or replace itself.
static void call_handler(struct source *source, enum handler_kind kind) {
    struct handler handler = source->handlers[kind];
    darwin__Block_copy(handler.block);
    pthread_mutex_unlock(&source->lock);
    if (handler.block)
        call_and_release_block(handler.block);
    else if (handler.function)
        handler.function(source->object.context);
    pthread_mutex_lock(&source->lock);
}

static void set_handler(struct source *source, enum handler_kind kind, struct handler handler) {
    handler.block = darwin__Block_copy(handler.block);
    pthread_mutex_lock(&source->lock);
    void *previous = source->handlers[kind].block;
    source->handlers[kind] = handler;
    schedule_and_unlock(source);
    darwin__Block_release(previous);
}

static void stop_listening(struct source *source) {
    if (source->type->origin == TIMER)
        set_timer(&source->timer, FOREVER, FOREVER);
    else if (source->type->origin == KQUEUE)
        unwatch_source(source);
}

static void drop_handlers(struct source *source) {
    for (int kind = 0; kind < HANDLER_KINDS; kind++)
        set_handler(source, kind, (struct handler){});
}

static void finish(struct source *source) {
    stop_listening(source);
    pthread_mutex_lock(&source->lock);
    source->has_finished = true;
    call_handler(source, ON_CANCEL);
    pthread_mutex_unlock(&source->lock);
    drop_handlers(source);
}

static void announce_registration(struct source *source) {
    pthread_mutex_lock(&source->lock);
    call_handler(source, ON_REGISTRATION);
    pthread_mutex_unlock(&source->lock);
    set_handler(source, ON_REGISTRATION, (struct handler){});
}

static void hand_over_events(struct source *source) {
    pthread_mutex_lock(&source->lock);
    source->delivered = source->pending;
    source->pending = source->has_event = false;
    call_handler(source, ON_EVENT);
    pthread_mutex_unlock(&source->lock);
    if (reports_level(source) && !source->is_cancelled)
        watch_source(source);
}

static void deliver(void *context) {
    struct source *source = context;
    pthread_mutex_lock(&source->lock);
    void (*step)(struct source *) = hand_over_events;
    if (source->is_cancelled)
        step = finish;
    else if (is_set(source->handlers[ON_REGISTRATION]))
        step = announce_registration;
    bool has_news = step != hand_over_events || source->has_event;
    pthread_mutex_unlock(&source->lock);
    if (has_news && !source->object.suspensions)
        step(source);

    pthread_mutex_lock(&source->lock);
    source->is_scheduled = false;
    schedule_and_unlock(source);
    darwin_dispatch_release(source);
}

void source_merge(struct source *source, uintptr_t data) {
    pthread_mutex_lock(&source->lock);
    enum merging merging = source->type->merging;
    source->pending = merging == ADD  ? source->pending + data
                      : merging == OR ? source->pending | data
                                      : data;
    source->has_event = source->pending || reports_level(source);
    schedule_and_unlock(source);
}

void source_end(struct source *source) {
    pthread_mutex_lock(&source->lock);
    source->is_cancelled = true;
    schedule_and_unlock(source);
}

static void destroy_source(struct object *object) {
    stop_listening((struct source *)object);
    drop_handlers((struct source *)object);
}

static void resume_source(struct object *object) {
    struct source *source = (struct source *)object;
    if (!source->has_started && source->type->origin == KQUEUE && !source->is_cancelled)
        watch_source(source);
    pthread_mutex_lock(&source->lock);
    source->has_started = true;
    schedule_and_unlock(source);
}

static void retarget_source(struct object *object, struct queue *target) {
    struct source *source = (struct source *)object;
    pthread_mutex_lock(&source->lock);
    struct queue *previous = object->target;
    object->target = target;
    pthread_mutex_unlock(&source->lock);
    darwin_dispatch_release(previous);
}

static void timer_fired(struct timer *timer, uint64_t expirations) {
    source_merge((struct source *)((char *)timer - offsetof(struct source, timer)), expirations);
}

struct source *darwin_dispatch_source_create(const struct source_type *type, uintptr_t handle,
                                             uintptr_t mask, struct queue *queue) {
    static const struct object_type source_type = {destroy_source, resume_source, retarget_source};
    bool lacks_mask = type->origin == KQUEUE && type->allowed_mask && !mask;
    if ((mask & ~(uintptr_t)type->allowed_mask) || lacks_mask || (type->origin != KQUEUE && handle))
        return nullptr;
    struct source *source = new_object(&source_type, sizeof *source, or_default_queue(queue));
    source->type = type;
    source->handle = handle;
    source->mask = mask;
    source->timer.fire = timer_fired;
    start_inactive(&source->object);
    return source;
}

// Timers fire as soon as they can, so they need no leeway.
void darwin_dispatch_source_set_timer(struct source *source, uint64_t start, uint64_t interval) {
    if (source->type->origin != TIMER)
        dispatch_misused("Attempt to set timer on a non-timer source");
    stop_listening(source);
    pthread_mutex_lock(&source->lock);
    source->pending = source->has_event = false;
    pthread_mutex_unlock(&source->lock);
    if (!source->is_cancelled)
        set_timer(&source->timer, deadline_of(start), interval);
}

void darwin_dispatch_source_merge_data(struct source *source, uintptr_t data) {
    if (source->type->origin != PROGRAM)
        dispatch_misused("Invalid source type");
    source_merge(source, data);
}

long darwin_dispatch_source_testcancel(struct source *source) { return source->is_cancelled; }
uintptr_t darwin_dispatch_source_get_handle(struct source *source) { return source->handle; }
uintptr_t darwin_dispatch_source_get_mask(struct source *source) { return source->mask; }
uintptr_t darwin_dispatch_source_get_data(struct source *source) { return source->delivered; }

#define HANDLER_SETTERS(name, kind) \
    void darwin_dispatch_source_set_##name##_handler(struct source *source, void *block) { \
        set_handler(source, kind, (struct handler){.block = block}); \
    } \
    void darwin_dispatch_source_set_##name##_handler_f(struct source *source, \
                                                       dispatch_function *function) { \
        set_handler(source, kind, (struct handler){function}); \
    }

HANDLER_SETTERS(registration, ON_REGISTRATION)
HANDLER_SETTERS(event, ON_EVENT)
HANDLER_SETTERS(cancel, ON_CANCEL)
