// Run loops, with sources that are signalled by hand and timers.
#pragma once

#include "frameworks/core_foundation/string.h"

struct cf_run_loop;

// How every kind of context begins.
struct cf_context {
    long version;
    void *info;
    void *(*retain)(const void *info);
    void (*release)(const void *info);
    struct cf_string *(*copy_description)(const void *info);
};

struct cf_source_context {
    struct cf_context common;
    BOOL (*equal)(const void *one, const void *other);
    size_t (*hash)(const void *info);
    void (*schedule)(void *info, struct cf_run_loop *loop, const struct cf_string *mode);
    void (*cancel)(void *info, struct cf_run_loop *loop, const struct cf_string *mode);
    void (*perform)(void *info);
};

// A source or a timer.
struct cf_loop_item {
    struct cf_object object;
    struct cf_source_context context; // a timer has only the common part
    long order;
    _Atomic bool is_valid, is_signalled, is_firing;
    _Atomic double fire_date;
    double interval;
    void (*fire)(struct cf_loop_item *timer, void *info);
};

// A copy that has retained its info. `given` may be null.
struct cf_context cf_context_keep(const struct cf_context *given);
void cf_context_let_go(const struct cf_context *context);

struct cf_run_loop *darwin_CFRunLoopGetCurrent();
void darwin_CFRunLoopWakeUp(struct cf_run_loop *loop);
void darwin_CFRunLoopAddSource(struct cf_run_loop *loop, struct cf_loop_item *item,
                               const struct cf_string *mode);
void darwin_CFRunLoopRemoveSource(struct cf_run_loop *loop, struct cf_loop_item *item,
                                  const struct cf_string *mode);
void darwin_CFRunLoopSourceInvalidate(struct cf_loop_item *item);

// Wakes each run loop that has the item.
void cf_wake_loops_of(const struct cf_loop_item *item);
bool cf_current_loop_has(const struct cf_loop_item *item);

// run_loop_items.c

struct cf_loop_item *darwin_CFRunLoopSourceCreate(const void *allocator, long order,
                                                  const struct cf_source_context *context);
void darwin_CFRunLoopSourceSignal(struct cf_loop_item *source);
void cf_fire_timer(struct cf_loop_item *timer);
void cf_loop_items_start();
