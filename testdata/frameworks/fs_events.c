// flags: -framework CoreServices
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>
#include <dispatch/dispatch.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USE_CF_TYPES = 1, WATCH_ROOT = 4, FILE_EVENTS = 0x10 };
enum { MUST_SCAN = 1, HISTORY_DONE = 0x10, ROOT_CHANGED = 0x20, CREATED = 0x100, REMOVED = 0x200 };
enum { RENAMED = 0x800, MODIFIED = 0x1000, IS_FILE = 0x10000, IS_FOLDER = 0x20000 };
#define SINCE_NOW UINT64_MAX

typedef void callback(void *stream, void *info, size_t count, void *paths, const uint32_t *flags);
void *FSEventStreamCreate(CFTypeRef, callback *, void *context, CFTypeRef paths, uint64_t since,
                          double latency, uint32_t flags);
void FSEventStreamScheduleWithRunLoop(void *, CFTypeRef loop, CFTypeRef mode);
void FSEventStreamSetDispatchQueue(void *, dispatch_queue_t);
Boolean FSEventStreamStart(void *);
uint64_t FSEventStreamFlushAsync(void *);
void FSEventStreamFlushSync(void *), FSEventStreamStop(void *), FSEventStreamInvalidate(void *),
    FSEventStreamRelease(void *);

static char here[1024];
static struct {
    char path[1024];
    uint32_t flags;
} events[64];
static int event_count;

static void record(void *stream, void *options, size_t count, void *paths, const uint32_t *flags) {
    for (size_t i = 0; i < count; i++, event_count++) {
        CHECK(event_count < 64);
        events[event_count].flags = flags[i];
        if ((uintptr_t)options & USE_CF_TYPES)
            CFStringGetCString(CFArrayGetValueAtIndex(paths, i), events[event_count].path, 1024,
                               kCFStringEncodingUTF8);
        else
            strlcpy(events[event_count].path, ((char **)paths)[i], 1024);
    }
}

// All that was said of a path below the current folder, or -1 if nothing was.
static long flags_of(const char *name) {
    long flags = -1;
    for (int i = 0; i < event_count; i++)
        if (strncmp(events[i].path, here, strlen(here)) == 0 &&
            strcmp(events[i].path + strlen(here) + 1, name) == 0)
            flags = (flags < 0 ? 0 : flags) | events[i].flags;
    return flags;
}

static void *create(CFTypeRef root, uint64_t since, uintptr_t options) {
    void *context[5] = {nullptr, (void *)options};
    event_count = 0;
    CFTypeRef roots = CFArrayCreate(nullptr, &root, 1, &kCFTypeArrayCallBacks);
    return FSEventStreamCreate(nullptr, record, context, roots, since, 0.01, options);
}

static void *start_on_queue(void *stream) {
    FSEventStreamSetDispatchQueue(stream, dispatch_queue_create("events", nullptr));
    CHECK(FSEventStreamStart(stream));
    return stream;
}

static void finish(void *stream) {
    FSEventStreamFlushSync(stream);
    FSEventStreamStop(stream);
    FSEventStreamInvalidate(stream);
    FSEventStreamRelease(stream);
}

static void append(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    CHECK(write(file, "x", 1) == 1 && close(file) == 0);
}

static void files_on_a_run_loop() {
    void *stream = create(CFSTR("tree/"), SINCE_NOW, FILE_EVENTS);
    CHECK(!FSEventStreamStart(stream)); // it is not scheduled
    FSEventStreamScheduleWithRunLoop(stream, CFRunLoopGetCurrent(), kCFRunLoopDefaultMode);
    CHECK(FSEventStreamStart(stream));
    append("tree/old/file");
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 500, 1), kCFRunLoopRunHandledSource);
    append("treetop");
    CHECK(mkdir("tree/new", 0700) == 0 && mkdir("tree/new/deep", 0700) == 0);
    CHECK_EQUAL(rename("tree/old", "tree/moved"), 0);
    FSEventStreamFlushSync(stream);
    CHECK_EQUAL(unlink("tree/moved/file"), 0);
    finish(stream);
    CHECK_EQUAL(flags_of("tree/old/file"), CREATED | MODIFIED | IS_FILE);
    CHECK_EQUAL(flags_of("tree/new/deep"), CREATED | IS_FOLDER);
    CHECK_EQUAL(flags_of("tree/old"), RENAMED | IS_FOLDER);
    CHECK_EQUAL(flags_of("tree/moved/file"), REMOVED | IS_FILE);
    CHECK_EQUAL(flags_of("treetop"), -1);
}

static void folders_on_a_queue() {
    void *stream = start_on_queue(create(CFSTR("tree"), SINCE_NOW, USE_CF_TYPES));
    append("tree/new/deep/file");
    finish(stream);
    CHECK_EQUAL(flags_of("tree/new/deep/"), 0);
    CHECK_EQUAL(flags_of("tree/new/deep/file"), -1);
}

static void root_that_comes_later() {
    void *stream = start_on_queue(create(CFSTR("later/root"), SINCE_NOW, FILE_EVENTS | WATCH_ROOT));
    CHECK(mkdir("later", 0700) == 0 && mkdir("later/root", 0700) == 0);
    append("later/root/file");
    finish(stream);
    CHECK(flags_of("later/root") > 0 && flags_of("later/root") & ROOT_CHANGED);
    CHECK(flags_of("later/root/file") > 0 && flags_of("later/root/file") & CREATED);
}

static void history() {
    finish(start_on_queue(create(CFSTR("tree"), 1, 0)));
    CHECK_EQUAL(flags_of("tree"), MUST_SCAN);
    CHECK_EQUAL(events[event_count - 1].flags, HISTORY_DONE);
}

static void restart_after_dropping_events() {
    dispatch_queue_t queue = dispatch_queue_create("held", nullptr);
    void *stream = create(CFSTR("tree"), SINCE_NOW, 0);
    FSEventStreamSetDispatchQueue(stream, queue);
    CHECK(FSEventStreamStart(stream));
    dispatch_suspend(queue);
    append("tree/dropped");
    FSEventStreamFlushAsync(stream);
    FSEventStreamStop(stream);
    start_on_queue(stream);
    finish(stream);
    CHECK_EQUAL(event_count, 0);
    dispatch_resume(queue);
}

static void without_descriptors() {
    struct rlimit limit;
    CHECK_EQUAL(getrlimit(RLIMIT_NOFILE, &limit), 0);
    void *stream = create(CFSTR("tree"), SINCE_NOW, 0);
    FSEventStreamScheduleWithRunLoop(stream, CFRunLoopGetCurrent(), kCFRunLoopDefaultMode);
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &(struct rlimit){3, limit.rlim_max}), 0);
    CHECK(!FSEventStreamStart(stream));
    CHECK_EQUAL(setrlimit(RLIMIT_NOFILE, &limit), 0);
    finish(stream);
}

static void *in_a_child(void *unused) {
    if (fork() == 0) {
        void *stream = create(CFSTR("tree"), SINCE_NOW, FILE_EVENTS);
        FSEventStreamScheduleWithRunLoop(stream, CFRunLoopGetCurrent(), CFSTR("child"));
        CHECK(FSEventStreamStart(stream));
        append("tree/new/child");
        CHECK_EQUAL(CFRunLoopRunInMode(CFSTR("child"), 20, 1), kCFRunLoopRunHandledSource);
        _exit(flags_of("tree/new/child") < 0);
    }
    int status;
    CHECK(wait(&status) > 0 && status == 0);
    return unused;
}

int main() {
    CHECK(getcwd(here, sizeof here) && mkdir("tree", 0700) == 0 && mkdir("tree/old", 0700) == 0);
    void *umbrella =
        dlopen("/System/Library/Frameworks/CoreServices.framework/CoreServices", RTLD_FIRST);
    CHECK(dlsym(umbrella, "exp2") == exp2);
    files_on_a_run_loop();
    folders_on_a_queue();
    root_that_comes_later();
    history();
    restart_after_dropping_events();
    without_descriptors();

    // Under qemu 7.2, only the child of the newest thread can start threads.
    pthread_t newest;
    CHECK(!pthread_create(&newest, nullptr, in_a_child, nullptr) && !pthread_join(newest, nullptr));
}
