// FSEvents streams. One thread gathers the changes for all of them, and hands each stream's batch
// to its run loop or dispatch queue once its latency has passed.
#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/paths.h"
#include "frameworks/core_foundation/run_loop.h"
#include "frameworks/core_services/tree_watch.h"
#include "system/core/errors.h"
#include "system/dispatch/dispatch.h"
#include "system/dispatch/queue.h"
#include "system/threads/threads.h"
#include "system/time/nanoseconds.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    USE_CF_TYPES = 0x1,
    NO_DEFER = 0x2,
    WATCH_ROOT = 0x4,
    FILE_EVENTS = 0x10,
    FULL_HISTORY = 0x80
};

constexpr uint64_t SINCE_NOW = UINT64_MAX;
constexpr uint64_t NEVER = UINT64_MAX;

// The arrays that the callback takes.
struct batch {
    size_t count;
    char **paths;
    uint32_t *flags;
    uint64_t *ids;
};

struct event_stream;
typedef void stream_callback(struct event_stream *stream, void *info, size_t count,
                             const void *paths, const uint32_t *flags, const uint64_t *ids);

struct event_stream {
    struct cf_object object;
    stream_callback *callback;
    struct cf_context context;
    struct cf_array *paths;
    char **roots; // canonical; ends with null
    uint32_t options;
    uint64_t latency, latest_id;

    struct cf_loop_item *source; // it is scheduled on either
    struct queue *queue;

    bool is_started;
    struct batch pending;
    uint64_t due, last_handed_over; // in nanoseconds of the monotonic clock
    uint64_t queued_count, delivered_count;
    struct event_stream *next;
};

// Guards the streams and the watches. None of the program's code is called while it is held.
static pthread_mutex_t lock;
static pthread_cond_t delivered;
static struct event_stream *started;
static bool is_gathering;

// The time of day makes ids grow from one process to the next, as the system's do.
uint64_t darwin_FSEventsGetCurrentEventId() { return clock_nanoseconds(CLOCK_REALTIME); }

static void queue_event(struct event_stream *stream, const char *path, size_t length,
                        uint32_t flags) {
    struct batch *batch = &stream->pending;
    const char *previous = batch->count ? batch->paths[batch->count - 1] : "";
    if (flags & FS_HISTORY_DONE || strlen(previous) != length ||
        memcmp(previous, path, length) != 0) {
        size_t last = batch->count++;
        batch->paths = cf_resize(batch->paths, batch->count, sizeof *batch->paths);
        batch->flags = cf_resize(batch->flags, batch->count, sizeof *batch->flags);
        batch->ids = cf_resize(batch->ids, batch->count, sizeof *batch->ids);
        batch->paths[last] = cf_copy_text(path, length);
        batch->flags[last] = 0;
    }
    batch->flags[batch->count - 1] |= flags;
    batch->ids[batch->count - 1] = flags & FS_ROOT_CHANGED ? 0 : darwin_FSEventsGetCurrentEventId();
    stream->queued_count++;
    if (stream->due == NEVER)
        stream->due =
            stream->latency + (stream->options & NO_DEFER ? stream->last_handed_over
                                                          : clock_nanoseconds(CLOCK_MONOTONIC));
}

static void report_to(struct event_stream *stream, const char *path, uint32_t flags) {
    bool is_inside = false;
    for (char **root = stream->roots; *root; root++) {
        is_inside |= path_is_within(path, *root);
        if (!path_is_within(*root, path))
            continue;
        if (flags & FS_MUST_SCAN_SUBFOLDERS)
            queue_event(stream, *root, strlen(*root), flags);
        else if (stream->options & WATCH_ROOT && flags & (FS_CREATED | FS_REMOVED | FS_RENAMED))
            queue_event(stream, *root, strlen(*root), FS_ROOT_CHANGED);
    }
    if (is_inside && (stream->options & FILE_EVENTS || flags & FS_MUST_SCAN_SUBFOLDERS))
        queue_event(stream, path, strlen(path), flags);
    else if (is_inside) // only the folder is named
        queue_event(stream, path, strrchr(path, '/') + 1 - path, 0);
}

static void report(const char *path, uint32_t flags) {
    for (struct event_stream *stream = started; stream; stream = stream->next)
        report_to(stream, path, flags);
}

static bool wants(const char *folder) {
    for (const struct event_stream *stream = started; stream; stream = stream->next)
        for (char **root = stream->roots; *root; root++)
            if (path_is_within(folder, *root) || path_is_within(*root, folder))
                return true;
    return false;
}

static const struct tree_client client = {wants, report};

static void free_batch(struct batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        free(batch->paths[i]);
    free(batch->paths);
    free(batch->flags);
    free(batch->ids);
    *batch = (struct batch){};
}

static struct cf_array *strings_of(const struct batch *batch) {
    struct cf_array *array = darwin_CFArrayCreateMutable(nullptr, 0, &cf_object_callbacks);
    for (size_t i = 0; i < batch->count; i++) {
        const char *path = batch->paths[i];
        CF_SCOPED struct cf_string *string = cf_string_from_utf8(path);
        if (!string) // Linux allows any bytes
            string = darwin_CFStringCreateWithCString(nullptr, path, CF_LATIN1);
        darwin_CFArrayAppendValue(array, string);
    }
    return array;
}

static void deliver(void *handle) {
    struct event_stream *stream = handle;
    pthread_mutex_lock(&lock);
    struct batch batch = stream->pending;
    uint64_t queued_count = stream->queued_count;
    stream->pending = (struct batch){};
    if (batch.count)
        stream->latest_id = darwin_FSEventsGetCurrentEventId();
    pthread_mutex_unlock(&lock);

    CF_SCOPED struct cf_array *strings =
        stream->options & USE_CF_TYPES ? strings_of(&batch) : nullptr;
    if (batch.count)
        stream->callback(stream, stream->context.info, batch.count,
                         strings ? (void *)strings : (void *)batch.paths, batch.flags, batch.ids);
    free_batch(&batch);

    pthread_mutex_lock(&lock);
    stream->delivered_count = MAX(stream->delivered_count, queued_count);
    pthread_cond_broadcast(&delivered);
    pthread_mutex_unlock(&lock);
}

static void deliver_and_release(void *stream) {
    deliver(stream);
    darwin_CFRelease(stream);
}

static void hand_over(struct event_stream *stream) {
    stream->due = NEVER;
    stream->last_handed_over = clock_nanoseconds(CLOCK_MONOTONIC);
    if (stream->queue) {
        darwin_dispatch_async_f(stream->queue, darwin_CFRetain(stream), deliver_and_release);
    } else if (stream->source) {
        darwin_CFRunLoopSourceSignal(stream->source);
        cf_wake_loops_of(stream->source);
    }
}

// Returns the milliseconds until the next batch is due, or -1.
static int hand_over_due_batches() {
    uint64_t now = clock_nanoseconds(CLOCK_MONOTONIC), next = NEVER;
    for (struct event_stream *stream = started; stream; stream = stream->next) {
        if (stream->due <= now)
            hand_over(stream);
        next = MIN(next, stream->due);
    }
    return next == NEVER ? -1 : (int)MIN((next - now) / NANOSECONDS_PER_MILLISECOND + 1, INT_MAX);
}

static void *gather(void *unused) {
    while (true) {
        pthread_mutex_lock(&lock);
        tree_watch_read(&client);
        int pause = hand_over_due_batches();
        pthread_mutex_unlock(&lock);
        tree_watch_wait(pause);
    }
    return unused;
}

// For callers other than that thread, which would not learn when the batches are due.
static void catch_up() {
    tree_watch_read(&client);
    for (struct event_stream *stream = started; stream; stream = stream->next)
        if (stream->due != NEVER)
            hand_over(stream);
}

struct event_stream *darwin_FSEventStreamCreate(const void *allocator, stream_callback *callback,
                                                const struct cf_context *context,
                                                const struct cf_array *paths, uint64_t since,
                                                double latency, uint32_t options) {
    if (options & ~(USE_CF_TYPES | NO_DEFER | WATCH_ROOT | FILE_EVENTS | FULL_HISTORY))
        stop_program("FSEventStreamCreate: the flags %#x are not supported", options);
    long count = darwin_CFArrayGetCount(paths);
    if (!count)
        return nullptr;
    struct event_stream *stream = cf_create(FS_EVENT_STREAM, sizeof *stream);
    stream->callback = callback;
    stream->context = cf_context_keep(context);
    stream->paths = darwin_CFArrayCreateCopy(allocator, paths);
    stream->options = options;
    stream->latency = fmin(fmax(latency, 0), INT_MAX) * NANOSECONDS_PER_SECOND;
    stream->latest_id = since;
    char **root = stream->roots = cf_resize(nullptr, count + 1, sizeof *stream->roots);
    for (long i = 0; i < count; i++) {
        char *path = cf_string_to_utf8(darwin_CFArrayGetValueAtIndex(paths, i));
        if ((*root = path_canonical(path)))
            root++;
        free(path);
    }
    *root = nullptr;
    return stream;
}

static void finalize(void *handle) {
    struct event_stream *stream = handle;
    for (char **root = stream->roots; *root; root++)
        free(*root);
    free(stream->roots);
    if (stream->queue)
        darwin_dispatch_release(stream->queue);
    darwin_CFRelease(stream->paths);
    cf_context_let_go(&stream->context);
}

void darwin_FSEventStreamScheduleWithRunLoop(struct event_stream *stream, struct cf_run_loop *loop,
                                             const struct cf_string *mode) {
    struct cf_source_context context = {{0, stream, darwin_CFRetain, darwin_CFRelease},
                                        .perform = deliver};
    if (!stream->source)
        stream->source = darwin_CFRunLoopSourceCreate(nullptr, 0, &context);
    darwin_CFRunLoopAddSource(loop, stream->source, mode);
}

void darwin_FSEventStreamUnscheduleFromRunLoop(struct event_stream *stream,
                                               struct cf_run_loop *loop,
                                               const struct cf_string *mode) {
    if (stream->source)
        darwin_CFRunLoopRemoveSource(loop, stream->source, mode);
}

void darwin_FSEventStreamSetDispatchQueue(struct event_stream *stream, struct queue *queue) {
    if (queue)
        darwin_dispatch_retain(queue);
    pthread_mutex_lock(&lock);
    struct queue *previous = stream->queue;
    stream->queue = queue;
    pthread_mutex_unlock(&lock);
    if (previous)
        darwin_dispatch_release(previous);
}

void darwin_FSEventStreamStop(struct event_stream *stream) {
    pthread_mutex_lock(&lock);
    struct event_stream **link = &started;
    while (*link && *link != stream)
        link = &(*link)->next;
    bool was_started = *link;
    if (was_started) {
        *link = stream->next;
        stream->is_started = false;
        free_batch(&stream->pending);
        stream->delivered_count = stream->queued_count; // no flush is to wait for those
        tree_watch_prune(&client);
        pthread_cond_broadcast(&delivered);
    }
    pthread_mutex_unlock(&lock);
    if (was_started)
        darwin_CFRelease(stream);
}

// Linux keeps no history, so anything may have changed.
static void queue_history(struct event_stream *stream) {
    report_to(stream, "/", FS_MUST_SCAN_SUBFOLDERS);
    queue_event(stream, "/", 1, FS_HISTORY_DONE);
    hand_over(stream);
}

static bool start(struct event_stream *stream) {
    catch_up(); // what has happened already is not for this stream
    stream->is_started = true;
    stream->due = NEVER;
    stream->next = started;
    started = darwin_CFRetain(stream);
    for (char **root = stream->roots; *root; root++)
        if (!tree_watch_add(&client, *root))
            return false;
    if (stream->latest_id != SINCE_NOW)
        queue_history(stream);
    is_gathering = is_gathering || (stream->roots[0] && threads_start_helper(gather, nullptr) == 0);
    return is_gathering;
}

static void forget_in_child() {
    pthread_mutex_init(&lock, nullptr);
    pthread_cond_init(&delivered, nullptr);
    started = nullptr;
    is_gathering = false;
    tree_watch_forget();
}

static void watch_for_fork() { pthread_atfork(nullptr, nullptr, forget_in_child); }

int darwin_FSEventStreamStart(struct event_stream *stream) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_fork);
    pthread_mutex_lock(&lock);
    bool is_running = stream->is_started || ((stream->source || stream->queue) && start(stream));
    pthread_mutex_unlock(&lock);
    if (!is_running)
        darwin_FSEventStreamStop(stream);
    return is_running;
}

void darwin_FSEventStreamInvalidate(struct event_stream *stream) {
    darwin_FSEventStreamStop(stream);
    darwin_FSEventStreamSetDispatchQueue(stream, nullptr);
    CF_SCOPED struct cf_loop_item *source = stream->source;
    stream->source = nullptr;
    if (source)
        darwin_CFRunLoopSourceInvalidate(source);
}

uint64_t darwin_FSEventStreamFlushAsync(struct event_stream *stream) {
    pthread_mutex_lock(&lock);
    catch_up();
    uint64_t last = stream->pending.count ? stream->pending.ids[stream->pending.count - 1] : 0;
    pthread_mutex_unlock(&lock);
    return last;
}

static bool is_served_here(const struct event_stream *stream) {
    if (!stream->queue)
        return stream->source && cf_current_loop_has(stream->source);
    return runs_on_queue(stream->queue, false) ||
           (stream->queue == &darwin__dispatch_main_q && darwin_pthread_main_np());
}

void darwin_FSEventStreamFlushSync(struct event_stream *stream) {
    darwin_FSEventStreamFlushAsync(stream);
    if (is_served_here(stream)) {
        deliver(stream);
        return;
    }
    pthread_mutex_lock(&lock);
    for (uint64_t count = stream->queued_count;
         stream->is_started && stream->delivered_count < count;)
        pthread_cond_wait(&delivered, &lock);
    pthread_mutex_unlock(&lock);
}

uint64_t darwin_FSEventStreamGetLatestEventId(const struct event_stream *stream) {
    return stream->latest_id;
}

struct cf_array *darwin_FSEventStreamCopyPathsBeingWatched(const struct event_stream *stream) {
    return darwin_CFRetain(stream->paths);
}

// Only a stream that was created relative to a device has one.
int darwin_FSEventStreamGetDeviceBeingWatched() { return 0; }

// No events are kept, so none is left to purge.
int darwin_FSEventsPurgeEventsForDeviceUpToEventId() { return true; }

void fs_events_start() {
    cf_operations[FS_EVENT_STREAM] = (struct cf_operations){"FSEventStream", finalize};
}
