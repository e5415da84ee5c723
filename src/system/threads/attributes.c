// The attributes of threads, condition variables and read-write locks.
#include "arch/arch.h"
#include "system/threads/attribute_fields.h"
#include "system/threads/thread.h"

enum {
    DEFAULT_STACK_SIZE = 512 << 10,
    MINIMUM_STACK_SIZE = DARWIN_PAGE_SIZE > 8192 ? DARWIN_PAGE_SIZE : 8192, // PTHREAD_STACK_MIN
};

static_assert(sizeof(struct thread_attributes) <= sizeof(darwin_pthread_attr_t), "fits");
static_assert(sizeof(struct sharing_attributes) <= sizeof(darwin_pthread_condattr_t), "fits");

int darwin_pthread_attr_init(struct thread_attributes *attributes) {
    *attributes = (struct thread_attributes){
        .signature = ATTRIBUTES_SIGNATURE,
        .stack_size = DEFAULT_STACK_SIZE,
        .guard_size = DARWIN_PAGE_SIZE,
        .scheduling = {DARWIN_SCHED_OTHER, DEFAULT_PRIORITY, DARWIN_QOS_CLASS_DEFAULT},
        .detach_state = DARWIN_PTHREAD_CREATE_JOINABLE,
        .inheritance = DARWIN_PTHREAD_INHERIT_SCHED,
    };
    return 0;
}

static bool is_page_aligned(uintptr_t value) { return value % DARWIN_PAGE_SIZE == 0; }
static bool is_stack_size(size_t size) {
    return is_page_aligned(size) && size >= MINIMUM_STACK_SIZE;
}

#define THREAD_FIELD(suffix, type, field, is_valid) \
    DEFINE_FIELD(pthread_attr, suffix, struct thread_attributes, ATTRIBUTES_SIGNATURE, type, \
                 field, is_valid)

DEFINE_DESTROYER(pthread_attr, struct thread_attributes, ATTRIBUTES_SIGNATURE)
THREAD_FIELD(detachstate, int, detach_state,
             value == DARWIN_PTHREAD_CREATE_JOINABLE || value == DARWIN_PTHREAD_CREATE_DETACHED)
THREAD_FIELD(inheritsched, int, inheritance,
             value == DARWIN_PTHREAD_INHERIT_SCHED || value == DARWIN_PTHREAD_EXPLICIT_SCHED)
THREAD_FIELD(schedpolicy, int, scheduling.policy, is_scheduling_policy(value))
THREAD_FIELD(guardsize, size_t, guard_size, is_page_aligned(value))
THREAD_FIELD(stacksize, size_t, stack_size, is_stack_size(value))
THREAD_FIELD(stackaddr, char *, stack_top, is_page_aligned((uintptr_t)value))

int darwin_pthread_attr_getstack(const struct thread_attributes *attributes, void **bottom,
                                 size_t *size) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    *bottom = attributes->stack_top ? attributes->stack_top - attributes->stack_size : nullptr;
    *size = attributes->stack_size;
    return 0;
}

int darwin_pthread_attr_setstack(struct thread_attributes *attributes, char *bottom, size_t size) {
    if (!is_page_aligned((uintptr_t)bottom))
        return DARWIN_EINVAL;
    int error = darwin_pthread_attr_setstacksize(attributes, size);
    return error ? error : darwin_pthread_attr_setstackaddr(attributes, bottom + size);
}

int darwin_pthread_attr_getscope(const struct thread_attributes *attributes, int *scope) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    *scope = DARWIN_PTHREAD_SCOPE_SYSTEM;
    return 0;
}

int darwin_pthread_attr_setscope(const struct thread_attributes *attributes, int scope) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    if (scope == DARWIN_PTHREAD_SCOPE_PROCESS)
        return DARWIN_ENOTSUP;
    return scope == DARWIN_PTHREAD_SCOPE_SYSTEM ? 0 : DARWIN_EINVAL;
}

// These serve pthread_rwlockattr_t too.
int darwin_pthread_condattr_init(struct sharing_attributes *attributes) {
    attributes->signature = SHARING_ATTRIBUTES_SIGNATURE;
    attributes->sharing = DARWIN_PTHREAD_PROCESS_PRIVATE;
    return 0;
}

DEFINE_DESTROYER(pthread_condattr, struct sharing_attributes, SHARING_ATTRIBUTES_SIGNATURE)
DEFINE_FIELD(pthread_condattr, pshared, struct sharing_attributes, SHARING_ATTRIBUTES_SIGNATURE,
             int, sharing, is_sharing(value))
