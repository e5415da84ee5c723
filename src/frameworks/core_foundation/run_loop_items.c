// The sources and timers that run loops serve.
#include "frameworks/core_foundation/run_loop.h"
#include "frameworks/core_foundation/time.h"
#include "system/blocks/blocks.h"
#include "system/core/errors.h"

#include <math.h>

struct cf_context cf_context_keep(const struct cf_context *given) {
    struct cf_context kept = given ? *given : (struct cf_context){};
    if (kept.retain)
        kept.info = kept.retain(kept.info);
    return kept;
}

void cf_context_let_go(const struct cf_context *context) {
    if (context->release)
        context->release(context->info);
}

static void finalize(void *item) {
    cf_context_let_go(&((struct cf_loop_item *)item)->context.common);
}

void cf_loop_items_start() {
    cf_operations[CF_RUN_LOOP_SOURCE] = (struct cf_operations){"CFRunLoopSource", finalize};
    cf_operations[CF_RUN_LOOP_TIMER] = (struct cf_operations){"CFRunLoopTimer", finalize};
}

struct cf_loop_item *darwin_CFRunLoopSourceCreate([[maybe_unused]] const void *allocator,
                                                  long order,
                                                  const struct cf_source_context *context) {
    if (context->common.version != 0)
        stop_program("CFRunLoopSourceCreate: a source for a Mach port is not supported");
    struct cf_loop_item *source = cf_create(CF_RUN_LOOP_SOURCE, sizeof *source);
    source->context = *context;
    source->context.common = cf_context_keep(&context->common);
    source->order = order;
    source->is_valid = true;
    return source;
}

void darwin_CFRunLoopSourceSignal(struct cf_loop_item *source) { source->is_signalled = true; }
int darwin_CFRunLoopSourceIsValid(const struct cf_loop_item *item) { return item->is_valid; }

struct cf_loop_item *darwin_CFRunLoopTimerCreate([[maybe_unused]] const void *allocator,
                                                 double date, double interval,
                                                 [[maybe_unused]] unsigned long flags, long order,
                                                 void (*fire)(struct cf_loop_item *, void *),
                                                 const struct cf_context *context) {
    struct cf_loop_item *timer = cf_create(CF_RUN_LOOP_TIMER, sizeof *timer);
    timer->context.common = cf_context_keep(context);
    timer->order = order;
    timer->fire_date = date;
    timer->interval = interval > 0 ? interval : 0;
    timer->fire = fire;
    timer->is_valid = true;
    return timer;
}

static void call_handler(struct cf_loop_item *timer, void *block) {
    ((void (*)(void *, struct cf_loop_item *))((struct block *)block)->invoke)(block, timer);
}

struct cf_loop_item *darwin_CFRunLoopTimerCreateWithHandler(const void *allocator, double date,
                                                            double interval, unsigned long flags,
                                                            long order, void *block) {
    struct cf_context context = {0, block, darwin__Block_copy, darwin__Block_release};
    return darwin_CFRunLoopTimerCreate(allocator, date, interval, flags, order, call_handler,
                                       &context);
}

double darwin_CFRunLoopTimerGetNextFireDate(const struct cf_loop_item *timer) {
    return timer->fire_date;
}

void darwin_CFRunLoopTimerSetNextFireDate(struct cf_loop_item *timer, double date) {
    timer->fire_date = date;
    cf_wake_loops_of(timer);
}

// A repeating timer keeps its rhythm and skips what it has missed, unless it was put off meanwhile.
void cf_fire_timer(struct cf_loop_item *timer) {
    double date = timer->fire_date;
    timer->is_firing = true;
    timer->fire(timer, timer->context.common.info);
    if (timer->interval == 0) {
        darwin_CFRunLoopSourceInvalidate(timer);
    } else if (timer->fire_date <= date) {
        double now = darwin_CFAbsoluteTimeGetCurrent();
        timer->fire_date = now + timer->interval - fmod(now - date, timer->interval);
    }
    timer->is_firing = false;
}
