// Which ports the task's and the threads' exceptions go to.
#include "system/mach/settings.h"

#include <string.h>

static struct exception_action action_for_program(const struct settings *settings, int exception) {
    struct exception_action action = {};
    if (settings)
        action = settings->actions[exception];
    action.port = right_give(right_copy(right_of_action(&action)));
    return action;
}

struct exception_action exception_action_of(darwin_mach_port_t owner, int exception) {
    struct settings *settings;
    enter_settings(owner, false, &settings);
    struct exception_action action = action_for_program(settings, exception);
    kernel_unlock();
    return action;
}

static bool is_valid_mask(unsigned mask) {
    return !(mask & ~((1u << DARWIN_EXC_TYPES_COUNT) - (1u << DARWIN_FIRST_EXCEPTION)));
}

darwin_kern_return_t darwin_task_set_exception_ports(darwin_mach_port_t owner, unsigned mask,
                                                     darwin_mach_port_t port, unsigned behavior,
                                                     int flavor) {
    bool is_known = basic_behavior(behavior) >= DARWIN_EXCEPTION_DEFAULT &&
                    basic_behavior(behavior) <= DARWIN_EXCEPTION_STATE_IDENTITY;
    if (!is_valid_mask(mask) || (is_valid_name(port) && !is_known))
        return DARWIN_KERN_INVALID_ARGUMENT;
    signals_set_fault_hook(exception_raise);

    struct settings *settings;
    darwin_kern_return_t error = enter_settings(owner, true, &settings);
    if (error)
        return kernel_leave(error);
    struct right send;
    if (right_take(port, DARWIN_MACH_MSG_TYPE_COPY_SEND, &send))
        return kernel_leave(DARWIN_MACH_SEND_INVALID_RIGHT);
    for (; mask; mask &= mask - 1) {
        struct exception_action *action = &settings->actions[__builtin_ctz(mask)];
        right_destroy(right_of_action(action));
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
    if (!is_valid_mask(mask))
        return DARWIN_KERN_INVALID_ARGUMENT;
    struct settings *settings, none = {};
    darwin_kern_return_t error = enter_settings(owner, false, &settings);
    if (error)
        return kernel_leave(error);
    if (!settings && owner == MACH_TASK_NAME)
        settings = &none;
    for (*count = 0; settings && mask; mask &= ~masks[(*count)++]) {
        int first = __builtin_ctz(mask);
        struct exception_action action = action_for_program(settings, first);
        ports[*count] = action.port;
        behaviors[*count] = action.behavior;
        flavors[*count] = action.flavor;
        masks[*count] = 0;
        for (int other = first; other < DARWIN_EXC_TYPES_COUNT; other++)
            if (!memcmp(&settings->actions[other], &settings->actions[first], sizeof action))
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
