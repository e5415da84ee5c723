// What all dispatch objects have in common.
#pragma once

#include "system/dispatch/dispatch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

typedef void dispatch_function(void *context);

struct object;
struct queue;

struct object_type {
    void (*destroy)(struct object *object); // releases what it holds, but not its memory
    void (*resumed)(struct object *object);
    void (*retarget)(struct object *object, struct queue *target); // takes over the reference
};

struct object {
    void *isa;
    const struct object_type *type; // null for a global object, which is never freed or changed
    _Atomic long references;
    _Atomic int suspensions;
    _Atomic bool inactive; // which counts as one suspension
    struct queue *target;
    void *context;
    dispatch_function *finalizer;
};

#define GLOBAL_OBJECT {.isa = dispatch_object_class}

// Zeroed memory. Dispatch has no way to report that there is none, so that ends the program.
void *dispatch_allocate(size_t size);

void *new_object(const struct object_type *type, size_t size, struct queue *target);
void start_inactive(struct object *object);

void darwin_dispatch_resume(struct object *object);
void darwin_dispatch_suspend(struct object *object);

// Ends the program, as Darwin does.
[[noreturn]] void dispatch_misused(const char *problem);
