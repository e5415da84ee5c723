// thread_info: a thread's times, run state and identity.
#include "system/mach/reply.h"
#include "system/mach/thread.h"
#include "system/threads/threads.h"
#include "system/time/nanoseconds.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// Linux counts the total exactly, but only samples how it divides.
struct processor_time time_of_thread(pid_t host_id) {
    enum { SAMPLED_TOTAL, SAMPLED_USER, EXACT_TOTAL, OF_THREAD = 4 };
    clockid_t clocks = (clockid_t)(~(unsigned)host_id << 3 | OF_THREAD);
    uint64_t user = clock_nanoseconds(clocks | SAMPLED_USER);
    uint64_t sampled = clock_nanoseconds(clocks | SAMPLED_TOTAL);
    uint64_t total = clock_nanoseconds(clocks | EXACT_TOTAL);
    uint64_t system = sampled > user ? (unsigned __int128)total * (sampled - user) / sampled : 0;
    return (struct processor_time){total - system, system};
}

// Without malloc, whose lock a suspended thread may hold. The file reads "ID (NAME) STATE ...".
static int run_state(const struct thread_description *thread) {
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread->host_id);
    int file = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t size = read(file, text, sizeof text);
    close(file);
    const char *name_end = size > 2 ? memrchr(text, ')', size - 2) : nullptr;
    if (thread->suspend_count || !name_end || name_end[2] == 'S')
        return DARWIN_TH_STATE_WAITING;
    if (name_end[2] == 'R')
        return DARWIN_TH_STATE_RUNNING;
    return name_end[2] == 'D' ? DARWIN_TH_STATE_UNINTERRUPTIBLE : DARWIN_TH_STATE_STOPPED;
}

static darwin_kern_return_t basic_info(const struct thread_description *thread, void *info,
                                       unsigned *count) {
    struct processor_time time = time_of_thread(thread->host_id);
    struct darwin_thread_basic_info basic = {
        time_value_of(time.user), time_value_of(time.system), .policy = DARWIN_POLICY_TIMESHARE,
        .run_state = run_state(thread), .suspend_count = thread->suspend_count};
    return REPLY_WITH(basic, info, count);
}

static darwin_kern_return_t extended_info(const struct thread_description *thread, void *info,
                                          unsigned *count) {
    enum { HIGHEST_USER_PRIORITY = 63 };
    struct processor_time time = time_of_thread(thread->host_id);
    struct darwin_thread_extended_info extended = {
        .pth_user_time = time.user,
        .pth_system_time = time.system,
        .pth_policy = DARWIN_POLICY_TIMESHARE,
        .pth_run_state = run_state(thread),
        .pth_curpri = thread->priority,
        .pth_priority = thread->priority,
        .pth_maxpriority = HIGHEST_USER_PRIORITY,
    };
    memcpy(extended.pth_name, thread->name, sizeof extended.pth_name);
    return REPLY_WITH(extended, info, count);
}

darwin_kern_return_t darwin_thread_info(darwin_mach_port_t name, int flavor, void *info,
                                        unsigned *count) {
    struct thread_description thread;
    darwin_kern_return_t error = result_of_thread_call(threads_describe(name, &thread));
    if (error)
        return error;
    switch (flavor) {
    case DARWIN_THREAD_BASIC_INFO:
        return basic_info(&thread, info, count);
    case DARWIN_THREAD_EXTENDED_INFO:
        return extended_info(&thread, info, count);
    case DARWIN_THREAD_IDENTIFIER_INFO: {
        struct darwin_thread_identifier_info identity = {.thread_handle = (uintptr_t)thread.handle};
        darwin_pthread_threadid_np(thread.handle, &identity.thread_id);
        return REPLY_WITH(identity, info, count);
    }
    default:
        return DARWIN_KERN_INVALID_ARGUMENT;
    }
}
