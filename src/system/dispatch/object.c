#include "system/dispatch/object.h"

#include "system/core/errors.h"
#include "system/dispatch/queue.h"

#include <stdlib.h>

void *dispatch_object_class[8];
void (*dispatch_destruct_object)(void *object);

void dispatch_misused(const char *problem) {
    stop_program("BUG IN CLIENT OF LIBDISPATCH: %s", problem);
}

void *dispatch_allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory)
        stop_program("dispatch: out of memory");
    return memory;
}

void *new_object(const struct object_type *type, size_t size, struct queue *target) {
    struct object *object = dispatch_allocate(size);
    object->isa = dispatch_object_class;
    object->type = type;
    atomic_init(&object->references, 1);
    object->target = target;
    if (target)
        darwin_dispatch_retain(target);
    return object;
}

void start_inactive(struct object *object) {
    object->inactive = true;
    object->suspensions = 1;
}

void darwin_dispatch_retain(void *handle) {
    struct object *object = handle;
    if (object->type && object->references++ <= 0)
        dispatch_misused("Resurrection of an object");
}

void *darwin_os_retain(void *object) {
    darwin_dispatch_retain(object);
    return object;
}

bool dispatch_try_retain(void *handle) {
    struct object *object = handle;
    if (!object->type)
        return true;
    long count = object->references;
    while (count > 0 && !atomic_compare_exchange_weak(&object->references, &count, count + 1))
        continue;
    return count > 0;
}

void darwin_dispatch_release(void *handle) {
    struct object *object = handle;
    if (!object->type || --object->references > 0)
        return;
    if (object->suspensions)
        dispatch_misused(object->inactive ? "Release of an inactive object"
                                          : "Release of a suspended object");
    if (object->type->destroy)
        object->type->destroy(object);
    if (dispatch_destruct_object)
        dispatch_destruct_object(object);
    if (object->finalizer && object->context)
        darwin_dispatch_async_f(or_default_queue(object->target), object->context,
                                object->finalizer);
    if (object->target)
        darwin_dispatch_release(object->target);
    free(object);
}

void *darwin_dispatch_get_context(struct object *object) { return object->context; }

void darwin_dispatch_set_context(struct object *object, void *context) {
    if (object->type)
        object->context = context;
}

void darwin_dispatch_set_finalizer_f(struct object *object, dispatch_function *finalizer) {
    if (object->type)
        object->finalizer = finalizer;
}

void darwin_dispatch_set_target_queue(struct object *object, struct queue *target) {
    if (!object->type)
        return;
    target = or_default_queue(target);
    darwin_dispatch_retain(target);
    if (object->type->retarget) {
        object->type->retarget(object, target);
        return;
    }
    struct queue *previous = object->target;
    object->target = target;
    if (previous)
        darwin_dispatch_release(previous);
}

static bool can_be_suspended(const struct object *object) {
    return object->type && object->type->resumed;
}

void darwin_dispatch_suspend(struct object *object) {
    if (can_be_suspended(object))
        object->suspensions++;
}

// Resuming an inactive object that is not otherwise suspended activates it.
void darwin_dispatch_resume(struct object *object) {
    if (!can_be_suspended(object))
        return;
    darwin_dispatch_retain(object); // the work that this lets run may release it
    int remaining = --object->suspensions;
    if (remaining < 0)
        dispatch_misused("Over-resume of an object");
    if (remaining == 0) {
        object->inactive = false;
        object->type->resumed(object);
    }
    darwin_dispatch_release(object);
}

void darwin_dispatch_activate(struct object *object) {
    if (atomic_exchange(&object->inactive, false))
        darwin_dispatch_resume(object);
}

// No work runs at any other priority than the process's.
void darwin_dispatch_set_qos_class_floor(struct object *object, [[maybe_unused]] unsigned class,
                                         [[maybe_unused]] int priority) {
    if (!object->inactive)
        dispatch_misused("dispatch_set_qos_class_floor called on an active object");
}
