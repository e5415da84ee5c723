// What the program has set on its task, or on one of its threads.
#pragma once

#include "system/mach/exception.h"
#include "system/mach/rights.h"

enum { POLICY_FLAVORS = 12, MAX_POLICY_WORDS = 4 };

struct settings {
    struct settings *next;
    darwin_mach_port_t owner;
    // The kernel holds a send right to each port.
    struct exception_action actions[DARWIN_EXC_TYPES_COUNT];
    bool has_policy[POLICY_FLAVORS];
    int policies[POLICY_FLAVORS][MAX_POLICY_WORDS];
};

// Takes the kernel's lock, even if it fails. Unless `create` is set, *settings may be null.
darwin_kern_return_t enter_settings(darwin_mach_port_t owner, bool create,
                                    struct settings **settings);

static inline struct right right_of_action(const struct exception_action *action) {
    return (struct right){action->port, DARWIN_MACH_MSG_TYPE_MOVE_SEND};
}
