// Which ports the task's and the threads' exceptions go to.
#include "system/mach/exception.h"
#include "system/mach/rights.h"
#include "system/threads/threads.h"

#include <string.h>
#include <unistd.h>

// The kernel holds a send right to each port.
struct handlers {
    struct handlers *next;
    darwin_mach_port_t owner;
    uint64_t thread_id; // a later thread may get the same name
    struct exception_action actions[DARWIN_EXC_TYPES_COUNT];
};

static struct handler_list {
    unsigned epoch, count, count_when_pruned;
    struct handlers *first;
} all;

// The task's is 0.
static bool find_thread_id(darwin_mach_port_t owner, uint64_t *id) {
    struct thread_description thread;
    *id = 0;
    return owner == MACH_TASK_NAME ||
           (!threads_describe(owner, &thread) && !darwin_pthread_threadid_np(thread.handle, id));
}

static struct handlers *find_handlers(darwin_mach_port_t owner, uint64_t thread_id) {
    if (all.epoch != kernel_epoch())
        all = (struct handler_list){kernel_epoch()};
    struct handlers *handlers = all.first;
    while (handlers && (handlers->owner != owner || handlers->thread_id != thread_id))
        handlers = handlers->next;
    return handlers;
}

static struct right right_of(const struct exception_action *action) {
    return (struct right){action->port, DARWIN_MACH_MSG_TYPE_MOVE_SEND};
}

// Nothing tells us when a thread ends, so look whenever the list has doubled.
static void prune_ended_threads(void) {
    if (all.count < 2 * all.count_when_pruned)
        return;
    for (struct handlers **link = &all.first; *link;) {
        struct handlers *handlers = *link;
        if (handlers->owner == MACH_TASK_NAME ||
            tgkill(getpid(), mach_thread_of_name(handlers->owner), 0) == 0) {
            link = &handlers->next;
            continue;
        }
        for (int exception = 0; exception < DARWIN_EXC_TYPES_COUNT; exception++)
            right_destroy(right_of(&handlers->actions[exception]));
        *link = handlers->next;
        kernel_free(handlers, sizeof *handlers);
        all.count--;
    }
    all.count_when_pruned = all.count;
}

static struct handlers *add_handlers(darwin_mach_port_t owner, uint64_t thread_id) {
    prune_ended_threads();
    struct handlers *handlers = kernel_allocate(sizeof *handlers);
    if (!handlers)
        return NULL;
    *handlers = (struct handlers){all.first, owner, thread_id};
    all.count++;
    return all.first = handlers;
}

static struct exception_action action_for_program(const struct handlers *handlers, int exception) {
    struct exception_action action = {0};
    if (handlers)
        action = handlers->actions[exception];
    action.port = right_give(right_copy(right_of(&action)));
    return action;
}

struct exception_action exception_action_of(darwin_mach_port_t owner, int exception) {
    uint64_t thread_id = 0;
    if (owner != MACH_TASK_NAME)
        darwin_pthread_threadid_np(NULL, &thread_id);
    kernel_lock();
    struct exception_action action = action_for_program(find_handlers(owner, thread_id), exception);
    kernel_unlock();
    return action;
}

static bool is_valid_mask(unsigned mask) {
    return !(mask & ~((1u << DARWIN_EXC_TYPES_COUNT) - (1u << DARWIN_FIRST_EXCEPTION)));
}

darwin_kern_return_t darwin_task_set_exception_ports(darwin_mach_port_t owner, unsigned mask,
                                                     darwin_mach_port_t port, unsigned behavior,
                                                     int flavor) {
    uint64_t thread_id;
    if (!find_thread_id(owner, &thread_id))
        return DARWIN_MACH_SEND_INVALID_DEST;
    bool is_known = basic_behavior(behavior) >= DARWIN_EXCEPTION_DEFAULT &&
                    basic_behavior(behavior) <= DARWIN_EXCEPTION_STATE_IDENTITY;
    if (!is_valid_mask(mask) || (is_valid_name(port) && !is_known))
        return DARWIN_KERN_INVALID_ARGUMENT;
    signals_set_fault_hook(exception_raise);

    kernel_lock();
    struct handlers *handlers = find_handlers(owner, thread_id);
    if (!handlers && !(handlers = add_handlers(owner, thread_id)))
        return kernel_leave(DARWIN_KERN_RESOURCE_SHORTAGE);
    struct right send;
    if (right_take(port, DARWIN_MACH_MSG_TYPE_COPY_SEND, &send))
        return kernel_leave(DARWIN_MACH_SEND_INVALID_RIGHT);
    for (; mask; mask &= mask - 1) {
        struct exception_action *action = &handlers->actions[__builtin_ctz(mask)];
        right_destroy(right_of(action));
        *action = (struct exception_action){right_copy(send).name, behavior, flavor};
    }
    right_destroy(send);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

// Exceptions that are handled alike share an entry.
darwin_kern_return_t darwin_task_get_exception_ports(darwin_mach_port_t owner, unsigned mask,
                                                     unsigned *masks, unsigned *count,
                                                     darwin_mach_port_t *ports, unsigned *behaviors,
                                                     int *flavors) {
    uint64_t thread_id;
    if (!find_thread_id(owner, &thread_id))
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (!is_valid_mask(mask))
        return DARWIN_KERN_INVALID_ARGUMENT;
    kernel_lock();
    static const struct handlers none;
    const struct handlers *handlers = find_handlers(owner, thread_id);
    if (!handlers && owner == MACH_TASK_NAME)
        handlers = &none;
    for (*count = 0; handlers && mask; mask &= ~masks[(*count)++]) {
        int first = __builtin_ctz(mask);
        struct exception_action action = action_for_program(handlers, first);
        ports[*count] = action.port;
        behaviors[*count] = action.behavior;
        flavors[*count] = action.flavor;
        masks[*count] = 0;
        for (int other = first; other < DARWIN_EXC_TYPES_COUNT; other++)
            if (!memcmp(&handlers->actions[other], &handlers->actions[first], sizeof action))
                masks[*count] |= mask & 1u << other;
    }
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_task_swap_exception_ports(darwin_mach_port_t owner, unsigned mask,
                                                      darwin_mach_port_t port, unsigned behavior,
                                                      int flavor, unsigned *masks, unsigned *count,
                                                      darwin_mach_port_t *ports,
                                                      unsigned *behaviors, int *flavors) {
    darwin_kern_return_t error =
        darwin_task_get_exception_ports(owner, mask, masks, count, ports, behaviors, flavors);
    return error ? error : darwin_task_set_exception_ports(owner, mask, port, behavior, flavor);
}
