#include "frameworks/core_foundation/run_loop.h"

#include "frameworks/core_foundation/time.h"
#include "system/core/errors.h"
#include "system/dispatch/dispatch.h"
#include "system/threads/futex.h"
#include "system/threads/threads.h"
#include "system/time/nanoseconds.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum run_result { RUN_GOES_ON, RUN_FINISHED, RUN_STOPPED, RUN_TIMED_OUT, RUN_HANDLED_SOURCE };

// One call of CFRunLoopRunInMode. They can nest.
struct run {
    const struct cf_string *mode;
    double end;
    bool returns_after_source, serves_main_queue, is_stopped;
};

struct cf_run_loop {
    struct cf_object object;
    futex_word wake_ups;
    _Atomic bool is_waiting;
    struct run *innermost;
};

// An item's place in one mode of one loop. It retains the item and the mode.
struct entry {
    struct cf_run_loop *loop;
    struct cf_loop_item *item;
    const struct cf_string *mode;
    struct entry *next;
};

const struct cf_string *darwin_kCFRunLoopDefaultMode, *darwin_kCFRunLoopCommonModes;

// Guards the entries and each loop's runs. None of the program's code is called while it is held.
static pthread_mutex_t lock;
static struct entry *entries; // by their items' order
static struct cf_run_loop *main_loop;
static darwin_pthread_key_t loop_key;

// The default mode is the only common one.
static const struct cf_string *real_mode(const struct cf_string *mode) {
    return darwin_CFEqual(mode, darwin_kCFRunLoopCommonModes) ? darwin_kCFRunLoopDefaultMode : mode;
}

// null matches anything. The link that ends the list means that there is no more.
static struct entry **find(struct entry **link, const struct cf_run_loop *loop,
                           const struct cf_loop_item *item, const struct cf_string *mode) {
    for (const struct entry *entry; (entry = *link); link = &(*link)->next)
        if ((!loop || entry->loop == loop) && (!item || entry->item == item) &&
            (!mode || darwin_CFEqual(entry->mode, real_mode(mode))))
            break;
    return link;
}

#define FOR_EACH_ENTRY(entry, ...) \
    for (struct entry *entry = *find(&entries, __VA_ARGS__); entry; \
         entry = *find(&entry->next, __VA_ARGS__))

int darwin_CFRunLoopContainsSource(const struct cf_run_loop *loop, const struct cf_loop_item *item,
                                   const struct cf_string *mode) {
    pthread_mutex_lock(&lock);
    bool is_found = *find(&entries, loop, item, mode);
    pthread_mutex_unlock(&lock);
    return is_found;
}

bool cf_current_loop_has(const struct cf_loop_item *item) {
    return darwin_CFRunLoopContainsSource(darwin_CFRunLoopGetCurrent(), item, nullptr);
}

void darwin_CFRunLoopAddSource(struct cf_run_loop *loop, struct cf_loop_item *item,
                               const struct cf_string *mode) {
    pthread_mutex_lock(&lock);
    bool is_added = item->is_valid && !*find(&entries, loop, item, mode);
    if (is_added) {
        struct entry **link = &entries, *entry = cf_resize(nullptr, 1, sizeof *entry);
        while (*link && (*link)->item->order <= item->order)
            link = &(*link)->next;
        *entry =
            (struct entry){loop, darwin_CFRetain(item), darwin_CFRetain(real_mode(mode)), *link};
        *link = entry;
    }
    pthread_mutex_unlock(&lock);
    if (is_added && item->context.schedule)
        item->context.schedule(item->context.common.info, loop, real_mode(mode));
    if (item->object.type == CF_RUN_LOOP_TIMER)
        darwin_CFRunLoopWakeUp(loop);
}

static struct entry *take_entry(const struct cf_run_loop *loop, const struct cf_loop_item *item,
                                const struct cf_string *mode) {
    pthread_mutex_lock(&lock);
    struct entry **link = find(&entries, loop, item, mode), *entry = *link;
    if (entry)
        *link = entry->next;
    pthread_mutex_unlock(&lock);
    return entry;
}

void darwin_CFRunLoopRemoveSource(struct cf_run_loop *loop, struct cf_loop_item *item,
                                  const struct cf_string *mode) {
    for (struct entry *entry; (entry = take_entry(loop, item, mode)); free(entry)) {
        const struct cf_source_context *context = &entry->item->context;
        if (context->cancel)
            context->cancel(context->common.info, entry->loop, entry->mode);
        darwin_CFRelease(entry->item);
        darwin_CFRelease(entry->mode);
    }
}

void darwin_CFRunLoopSourceInvalidate(struct cf_loop_item *item) {
    item->is_valid = false;
    cf_wake_loops_of(item);
    darwin_CFRunLoopRemoveSource(nullptr, item, nullptr);
}

void darwin_CFRunLoopWakeUp(struct cf_run_loop *loop) {
    loop->wake_ups++;
    futex_wake(&loop->wake_ups, 1, FUTEX_IN_PROCESS);
}

void cf_wake_loops_of(const struct cf_loop_item *item) {
    pthread_mutex_lock(&lock);
    FOR_EACH_ENTRY(entry, nullptr, item, nullptr) { darwin_CFRunLoopWakeUp(entry->loop); }
    pthread_mutex_unlock(&lock);
}

void darwin_CFRunLoopStop(struct cf_run_loop *loop) {
    pthread_mutex_lock(&lock);
    if (loop->innermost)
        loop->innermost->is_stopped = true;
    darwin_CFRunLoopWakeUp(loop);
    pthread_mutex_unlock(&lock);
}

int darwin_CFRunLoopIsWaiting(const struct cf_run_loop *loop) { return loop->is_waiting; }

struct cf_run_loop *darwin_CFRunLoopGetMain() { return main_loop; }

static void end_loop(void *loop) {
    darwin_CFRunLoopRemoveSource(loop, nullptr, nullptr);
    darwin_CFRelease(loop);
}

static void create_loop_key() {
    if (darwin_pthread_key_create(&loop_key, end_loop))
        stop_program("CFRunLoopGetCurrent: no thread-specific key is left");
}

struct cf_run_loop *darwin_CFRunLoopGetCurrent() {
    if (darwin_pthread_main_np())
        return main_loop;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_loop_key);
    if (!darwin_pthread_getspecific(loop_key))
        darwin_pthread_setspecific(loop_key, cf_create(CF_RUN_LOOP, sizeof(struct cf_run_loop)));
    return darwin_pthread_getspecific(loop_key);
}

// INFINITY if it is not known when the item will need serving.
static double due_date(const struct cf_loop_item *item) {
    if (!item->is_valid || item->is_firing)
        return INFINITY;
    if (item->object.type == CF_RUN_LOOP_TIMER)
        return item->fire_date;
    return item->is_signalled ? -INFINITY : INFINITY;
}

// What is due, retained, in an array from malloc that ends with null: first the sources, in their
// order, and then the timers, earliest first.
static struct cf_loop_item **copy_due_items(const struct cf_run_loop *loop, const struct run *run) {
    double now = darwin_CFAbsoluteTimeGetCurrent();
    size_t count = 0;
    pthread_mutex_lock(&lock);
    FOR_EACH_ENTRY(entry, loop, nullptr, run->mode) { count++; }
    struct cf_loop_item **items = cf_resize(nullptr, count + 1, sizeof(void *)), **end = items;
    FOR_EACH_ENTRY(entry, loop, nullptr, run->mode) {
        double date = due_date(entry->item);
        if (!(date <= now))
            continue;
        struct cf_loop_item **place = end++;
        for (; place > items && due_date(place[-1]) > date; place--)
            *place = place[-1];
        *place = darwin_CFRetain(entry->item);
    }
    pthread_mutex_unlock(&lock);
    *end = nullptr;
    return items;
}

// Returns whether a source was among them.
static bool serve_due_items(const struct cf_run_loop *loop, const struct run *run) {
    bool served_source = false;
    struct cf_loop_item **items = copy_due_items(loop, run);
    for (struct cf_loop_item **next = items, *item; (item = *next); next++) {
        if (item->object.type == CF_RUN_LOOP_TIMER) {
            if (due_date(item) <= darwin_CFAbsoluteTimeGetCurrent())
                cf_fire_timer(item);
        } else if (!(served_source && run->returns_after_source) && item->is_valid &&
                   atomic_exchange(&item->is_signalled, false)) {
            served_source = true;
            if (item->context.perform)
                item->context.perform(item->context.common.info);
        }
        darwin_CFRelease(item);
    }
    free(items);
    return served_source;
}

// Says whether the run is over, and if not, until when it has nothing to do.
static enum run_result review(const struct cf_run_loop *loop, const struct run *run, double *date) {
    bool is_empty = !run->serves_main_queue;
    *date = run->end;
    pthread_mutex_lock(&lock);
    FOR_EACH_ENTRY(entry, loop, nullptr, run->mode) {
        is_empty &= !entry->item->is_valid;
        *date = fmin(*date, due_date(entry->item));
    }
    bool is_stopped = run->is_stopped;
    pthread_mutex_unlock(&lock);
    if (darwin_CFAbsoluteTimeGetCurrent() >= run->end)
        return RUN_TIMED_OUT;
    return is_stopped ? RUN_STOPPED : is_empty ? RUN_FINISHED : RUN_GOES_ON;
}

static void sleep_until(struct cf_run_loop *loop, double date, uint32_t wake_ups) {
    enum { LONGEST_SLEEP = 86400 };
    double seconds = fmin(date - darwin_CFAbsoluteTimeGetCurrent(), LONGEST_SLEEP);
    if (seconds <= 0)
        return;
    struct deadline deadline = deadline_after(0, seconds * NANOSECONDS_PER_SECOND);
    loop->is_waiting = true;
    futex_wait(&loop->wake_ups, wake_ups, FUTEX_IN_PROCESS, &deadline);
    loop->is_waiting = false;
}

static enum run_result take_turn(struct cf_run_loop *loop, const struct run *run) {
    uint32_t wake_ups = loop->wake_ups;
    bool served = serve_due_items(loop, run);
    if (run->serves_main_queue && !(served && run->returns_after_source))
        served |= dispatch_serve_main_queue(0);
    if (served && run->returns_after_source)
        return RUN_HANDLED_SOURCE;
    double date;
    enum run_result result = review(loop, run, &date);
    if (result == RUN_GOES_ON && !served)
        sleep_until(loop, date, wake_ups);
    return result;
}

static struct run *swap_innermost(struct cf_run_loop *loop, struct run *run) {
    pthread_mutex_lock(&lock);
    struct run *previous = loop->innermost;
    loop->innermost = run;
    pthread_mutex_unlock(&lock);
    return previous;
}

int darwin_CFRunLoopRunInMode(const struct cf_string *mode, double seconds,
                              BOOL returns_after_source) {
    struct cf_run_loop *loop = darwin_CFRunLoopGetCurrent();
    struct run run = {mode, darwin_CFAbsoluteTimeGetCurrent() + seconds, returns_after_source,
                      loop == main_loop && darwin_CFEqual(mode, darwin_kCFRunLoopDefaultMode)};
    if (real_mode(mode) != mode ||
        !(run.serves_main_queue || darwin_CFRunLoopContainsSource(loop, nullptr, mode)))
        return RUN_FINISHED;
    struct run *outer = swap_innermost(loop, &run);
    enum run_result result;
    while ((result = take_turn(loop, &run)) == RUN_GOES_ON)
        continue;
    swap_innermost(loop, outer);
    return result;
}

void darwin_CFRunLoopRun() {
    darwin_CFRunLoopRunInMode(darwin_kCFRunLoopDefaultMode, INFINITY, false);
}

static void wake_main_loop() { darwin_CFRunLoopWakeUp(main_loop); }

void cf_run_loops_start() {
    cf_operations[CF_RUN_LOOP].name = "CFRunLoop";
    cf_loop_items_start();
    darwin_kCFRunLoopDefaultMode = cf_permanent_string("kCFRunLoopDefaultMode");
    darwin_kCFRunLoopCommonModes = cf_permanent_string("kCFRunLoopCommonModes");
    main_loop = cf_make_permanent(cf_create(CF_RUN_LOOP, sizeof *main_loop));
    dispatch_main_queue_has_work = wake_main_loop;
}
