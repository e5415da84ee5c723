#include "system/mach/settings.h"

#include "system/threads/threads.h"

#include <unistd.h>

static struct settings_list {
    unsigned epoch, count, count_when_pruned;
    struct settings *first;
} all;

// A faulting thread asks about itself, and must not wait for the list of threads.
static bool is_owner(darwin_mach_port_t owner) {
    return owner == MACH_TASK_NAME || owner == darwin_mach_thread_self() ||
           threads_describe(owner, &(struct thread_description){}) == 0;
}

static bool has_ended(darwin_mach_port_t owner) {
    return owner != MACH_TASK_NAME && tgkill(getpid(), mach_thread_of_name(owner), 0) != 0;
}

// Nothing tells us when a thread ends, so look whenever the list has doubled.
static void prune_ended_threads() {
    if (all.count < 2 * all.count_when_pruned)
        return;
    for (struct settings **link = &all.first; *link;) {
        struct settings *settings = *link;
        if (!has_ended(settings->owner)) {
            link = &settings->next;
            continue;
        }
        for (int exception = 0; exception < DARWIN_EXC_TYPES_COUNT; exception++)
            right_destroy(right_of_action(&settings->actions[exception]));
        *link = settings->next;
        kernel_free(settings, sizeof *settings);
        all.count--;
    }
    all.count_when_pruned = all.count;
}

static struct settings *add_settings(darwin_mach_port_t owner) {
    prune_ended_threads();
    struct settings *settings = kernel_allocate(sizeof *settings);
    if (!settings)
        return nullptr;
    *settings = (struct settings){all.first, owner};
    all.count++;
    return all.first = settings;
}

darwin_kern_return_t enter_settings(darwin_mach_port_t owner, bool create,
                                    struct settings **settings) {
    bool exists = is_owner(owner);
    kernel_lock();
    *settings = nullptr;
    if (!exists)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (all.epoch != kernel_epoch())
        all = (struct settings_list){kernel_epoch()};
    struct settings *found = all.first;
    while (found && found->owner != owner)
        found = found->next;
    *settings = found || !create ? found : add_settings(owner);
    return *settings || !create ? DARWIN_KERN_SUCCESS : DARWIN_KERN_RESOURCE_SHORTAGE;
}
