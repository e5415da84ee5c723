// Sources: events gather in one, and its handler gets them a batch at a time.
#pragma once

#include "system/dispatch/queue.h"
#include "system/dispatch/timers.h"

struct source_type {
    enum merging { ADD, OR, REPLACE } merging;
    enum origin { PROGRAM, TIMER, KQUEUE } origin;
    int16_t filter;
    uint32_t allowed_mask;
};

struct handler {
    dispatch_function *function; // gets the source's context
    void *block;
};

enum handler_kind { ON_REGISTRATION, ON_EVENT, ON_CANCEL, HANDLER_KINDS };

struct source {
    struct object object;
    const struct source_type *type;
    uintptr_t handle, mask;

    pthread_mutex_t lock;
    struct handler handlers[HANDLER_KINDS];
    uintptr_t pending, delivered;
    bool has_event, is_scheduled;
    bool has_started, has_finished;
    _Atomic bool is_cancelled;

    struct timer timer;
    struct source *next_watched;
    bool is_listed, is_armed; // under the watcher's lock
};

// Safe while the source is being destroyed. Like source_end, it never calls the program.
void source_merge(struct source *source, uintptr_t data);
void source_end(struct source *source);

// For sources of kqueue's events. One that reports a level is watched until its next event.
void watch_source(struct source *source);
void unwatch_source(struct source *source);
bool reports_level(const struct source *source);
