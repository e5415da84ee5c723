// What libobjc and the frameworks need from dispatch.
#pragma once

#include <stdint.h>

// Every dispatch object's first word points here, where libobjc builds a class.
extern void *dispatch_object_class[8];

void darwin_dispatch_retain(void *object);
void darwin_dispatch_release(void *object);

// False once the last reference has gone.
bool dispatch_try_retain(void *object);

// If set, called just before an object is freed.
extern void (*dispatch_destruct_object)(void *object);

// If set, called around each piece of asynchronous work.
extern void *(*dispatch_push_autorelease_pool)();
extern void (*dispatch_pop_autorelease_pool)(void *pool);

// For the main thread's run loop: runs the main queue's next piece of work, waiting for one until
// `deadline`, in nanoseconds of the host's CLOCK_MONOTONIC. False if there was none.
bool dispatch_serve_main_queue(uint64_t deadline);

// If set, called on any thread once work has been added to the main queue.
extern void (*dispatch_main_queue_has_work)();
