// Scheduling priorities and I/O policies.
#include "system/core/errors.h"
#include "system/core/numbered_entries.h"
#include "system/core/translate.h"
#include "system/process/abi.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <unistd.h>

// Background status and I/O policies are hints, which are only remembered.
static thread_local bool thread_in_background;
static bool process_in_background;

static bool *background_flag(int which, id_t who) {
    if (which == DARWIN_PRIO_DARWIN_THREAD && who == 0)
        return &thread_in_background;
    return which == DARWIN_PRIO_DARWIN_PROCESS && (who == 0 || (pid_t)who == getpid())
               ? &process_in_background
               : nullptr;
}

int darwin_getpriority(int which, id_t who) {
    const bool *background = background_flag(which, who);
    return background ? *background
                      : getpriority(which, which == PRIO_PROCESS && !who ? (id_t)getpid() : who);
}

// On Linux each thread has a priority of its own.
static int set_process_priority(pid_t pid, int priority) {
    if (__libc_single_threaded && pid == getpid())
        return darwin_result(setpriority(PRIO_PROCESS, pid, priority));
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return errno_is_shortage() ? darwin_fail_from_host() : darwin_fail(DARWIN_ESRCH);
    int result = darwin_result(setpriority(PRIO_PROCESS, pid, priority));
    for (pid_t thread; result == 0 && next_numbered_entry(threads, &thread);)
        setpriority(PRIO_PROCESS, thread, priority);
    closedir(threads);
    return result;
}

int darwin_setpriority(int which, id_t who, int priority) {
    bool *background = background_flag(which, who);
    if (background) {
        *background = priority == DARWIN_PRIO_DARWIN_BG;
        return 0;
    }
    if (which == PRIO_PROCESS)
        return set_process_priority(who ? (pid_t)who : getpid(), priority);
    return darwin_result(setpriority(which, who, priority));
}

int darwin_nice(int increment) {
    if (set_process_priority(getpid(), darwin_getpriority(PRIO_PROCESS, 0) + increment) != 0)
        return darwin_fail(DARWIN_EPERM);
    return darwin_getpriority(PRIO_PROCESS, 0);
}

// The other types would change what file calls do.
static uint8_t *io_policy(int type, int scope) {
    static uint8_t shared[2][DARWIN_IOPOL_SCOPE_DARWIN_BG + 1];
    static thread_local uint8_t of_thread[2];
    bool is_disk = type == DARWIN_IOPOL_TYPE_DISK;
    if ((!is_disk && type != DARWIN_IOPOL_TYPE_VFS_MATERIALIZE_DATALESS_FILES) ||
        (unsigned)scope >= COUNT_OF(*shared))
        return nullptr;
    return scope == DARWIN_IOPOL_SCOPE_THREAD ? &of_thread[is_disk] : &shared[is_disk][scope];
}

int darwin_getiopolicy_np(int type, int scope) {
    const uint8_t *policy = io_policy(type, scope);
    return policy ? *policy : darwin_fail(DARWIN_EINVAL);
}

int darwin_setiopolicy_np(int type, int scope, int value) {
    uint8_t *policy = io_policy(type, scope);
    if (!policy || (unsigned)value > DARWIN_IOPOL_STANDARD)
        return darwin_fail(DARWIN_EINVAL);
    *policy = value;
    return 0;
}
