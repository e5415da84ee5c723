// Scheduling policies, which are only hints: a program reads back what it set. The flavors are
// those of <mach/thread_policy.h> and <mach/task_policy.h>.
#include "system/mach/settings.h"

#include <string.h>

// How many words each flavor has; 0 for one that does not exist.
static unsigned words_of(darwin_mach_port_t owner, unsigned flavor) {
    static const uint8_t of_thread[POLICY_FLAVORS] = {[1] = 1, 4, 1, 1, 1, [7] = 1, 1};
    static const uint8_t of_task[POLICY_FLAVORS] = {[1] = 1, [8] = 2, 2, 2, 2};
    return flavor < POLICY_FLAVORS ? (owner == MACH_TASK_NAME ? of_task : of_thread)[flavor] : 0;
}

// With no words at all, this one is THREAD_STANDARD_POLICY.
static bool is_timesharing(darwin_mach_port_t owner, unsigned flavor) {
    enum { THREAD_EXTENDED_POLICY = 1 };
    return owner != MACH_TASK_NAME && flavor == THREAD_EXTENDED_POLICY;
}

darwin_kern_return_t darwin_thread_policy_set(darwin_mach_port_t owner, unsigned flavor,
                                              const int *policy, unsigned count) {
    unsigned words = words_of(owner, flavor);
    if (!words || (count < words && !is_timesharing(owner, flavor)))
        return DARWIN_KERN_INVALID_ARGUMENT;
    struct settings *settings;
    darwin_kern_return_t error = enter_settings(owner, true, &settings);
    if (!error && (settings->has_policy[flavor] = count > 0))
        memcpy(settings->policies[flavor], policy, words * sizeof *policy);
    return kernel_leave(error);
}

darwin_kern_return_t darwin_thread_policy_get(darwin_mach_port_t owner, unsigned flavor,
                                              int *policy, const unsigned *count,
                                              int *wants_default) {
    unsigned words = words_of(owner, flavor);
    if (!words || *count < words)
        return DARWIN_KERN_INVALID_ARGUMENT;
    struct settings *settings;
    darwin_kern_return_t error = enter_settings(owner, false, &settings);
    if (error)
        return kernel_leave(error);
    const int by_default[MAX_POLICY_WORDS] = {is_timesharing(owner, flavor)};
    bool is_set = !*wants_default && settings && settings->has_policy[flavor];
    memcpy(policy, is_set ? settings->policies[flavor] : by_default, words * sizeof *policy);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}
