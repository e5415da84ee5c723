// flags: -framework CoreFoundation
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>
#include <dispatch/dispatch.h>
#include <pthread.h>
#include <sched.h>

static char history[16];

static void note(void *letter) { strlcat(history, letter, sizeof history); }
static void note_cancel(void *letter, CFTypeRef loop, CFTypeRef mode) { note("-"), note(letter); }

static CFTypeRef add_source(char *letter, CFIndex order, CFTypeRef mode) {
    CFRunLoopSourceContext context = {.info = letter, .cancel = note_cancel, .perform = note};
    CFTypeRef source = CFRunLoopSourceCreate(nullptr, order, &context);
    CFRunLoopAddSource(CFRunLoopGetCurrent(), source, mode);
    CFRunLoopSourceSignal(source);
    return source;
}

static void sources() {
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, 0), kCFRunLoopRunFinished);
    CFTypeRef second = add_source("b", 2, kCFRunLoopCommonModes);
    CFTypeRef first = add_source("a", 1, kCFRunLoopDefaultMode);
    add_source("c", 0, CFSTR("other"));
    CFRunLoopSourceSignal(first);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, 1), kCFRunLoopRunHandledSource);
    CHECK_STRING(history, "a");
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0.01, 0), kCFRunLoopRunTimedOut);
    CFRunLoopSourceInvalidate(first);
    CFRunLoopSourceInvalidate(second);
    CHECK_STRING(history, "ab-a-b");
    CHECK_EQUAL(CFGetRetainCount(first), 1);
}

static void timers() {
    __block int single = 0, repeated = 0;
    double start = CFAbsoluteTimeGetCurrent();
    CFTypeRef once = CFRunLoopTimerCreateWithHandler(nullptr, start, 0, 0, 0, ^(CFTypeRef timer) {
        single++;
    });
    CFTypeRef often =
        CFRunLoopTimerCreateWithHandler(nullptr, start, 0.01, 0, 0, ^(CFTypeRef timer) {
            if (++repeated == 3)
                CFRunLoopTimerInvalidate(timer);
        });
    CFRunLoopAddTimer(CFRunLoopGetCurrent(), once, kCFRunLoopDefaultMode);
    CFRunLoopAddTimer(CFRunLoopGetCurrent(), often, kCFRunLoopDefaultMode);
    CFRunLoopRun();
    CHECK(single == 1 && repeated == 3 && !CFRunLoopTimerIsValid(once));
}

static void overdue_timers_fire_earliest_first() {
    __block int fired = 0;
    for (int rank = 3; rank > 0; rank--) {
        CFTypeRef timer =
            CFRunLoopTimerCreateWithHandler(nullptr, rank, 0, 0, 0, ^(CFTypeRef self) {
                CHECK_EQUAL(++fired, rank);
            });
        CFRunLoopAddTimer(CFRunLoopGetCurrent(), timer, kCFRunLoopDefaultMode);
    }
    CFRunLoopRun();
    CHECK_EQUAL(fired, 3);
}

static void nested_run_keeps_the_main_queue_serial() {
    __block int step = 0;
    dispatch_async(dispatch_get_main_queue(), ^{
        CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, 0);
        CHECK_EQUAL(step++, 0);
    });
    dispatch_async(dispatch_get_main_queue(), ^{
        CHECK_EQUAL(step++, 1);
    });
    while (step < 2)
        CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, 1);
}

static void *on_another_thread(void *unused) {
    CHECK(CFRunLoopGetCurrent() != CFRunLoopGetMain());
    sources();
    timers();
    overdue_timers_fire_earliest_first();
    while (!CFRunLoopIsWaiting(CFRunLoopGetMain()))
        sched_yield();
    dispatch_async(dispatch_get_main_queue(), ^{
        CHECK(pthread_main_np());
        CFRunLoopStop(CFRunLoopGetCurrent());
    });
    return unused;
}

int main() {
    nested_run_keeps_the_main_queue_serial();
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, nullptr, on_another_thread, nullptr), 0);
    CHECK_EQUAL(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 500, 0), kCFRunLoopRunStopped);
    CHECK_EQUAL(pthread_join(thread, nullptr), 0);
    CHECK_STRING(history, "ab-a-b-c"); // a thread's end cancels its sources
}
