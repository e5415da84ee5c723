// The thread_* calls.
#include "system/mach/thread.h"

#include "system/core/errors.h"
#include "system/mach/kernel.h"
#include "system/mach/reply.h"
#include "system/threads/threads.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

// A thread that has ended leaves a dead name.
static darwin_kern_return_t result_of(int thread_error) {
    if (thread_error == DARWIN_ESRCH)
        return DARWIN_MACH_SEND_INVALID_DEST;
    return thread_error ? DARWIN_KERN_FAILURE : DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_thread_suspend(darwin_mach_port_t thread) {
    return result_of(threads_suspend(thread));
}

darwin_kern_return_t darwin_thread_resume(darwin_mach_port_t thread) {
    return result_of(threads_resume(thread));
}

// A thread that has been stopped is out of its system call already, with its state open to change.
darwin_kern_return_t darwin_thread_abort_safely(darwin_mach_port_t thread) {
    struct thread_description description;
    darwin_kern_return_t error = result_of(threads_describe(thread, &description));
    if (!error && !description.suspend_count)
        stop_program("thread_abort: only a suspended thread can be aborted");
    return error;
}

// ---- State

static const struct state_flavor *find_flavor(int flavor) {
    for (const struct state_flavor *known = arch_state_flavors; known->size; known++)
        if (known->flavor == flavor)
            return known;
    return NULL;
}

// A flavor that serves several word sizes starts with the flavor and count of what follows.
enum { WRAPPER_WORDS = 2 };

darwin_kern_return_t state_from_registers(const struct darwin_mcontext *registers, int flavor,
                                          uint32_t *state, unsigned *count) {
    const struct state_flavor *known = find_flavor(flavor);
    if (!known)
        return DARWIN_KERN_INVALID_ARGUMENT;
    unsigned skipped = known->wraps ? WRAPPER_WORDS : 0, words = known->size / sizeof *state;
    if (*count < skipped + words)
        return DARWIN_KERN_INVALID_ARGUMENT;
    if (known->wraps) {
        state[0] = known->wraps;
        state[1] = words;
    }
    memcpy(state + skipped, (const char *)registers + known->offset, known->size);
    *count = skipped + words;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t state_to_registers(struct darwin_mcontext *registers, int flavor,
                                        const uint32_t *state, unsigned count) {
    const struct state_flavor *known = find_flavor(flavor);
    if (!known)
        return DARWIN_KERN_INVALID_ARGUMENT;
    unsigned skipped = known->wraps ? WRAPPER_WORDS : 0;
    if (count < skipped + known->size / sizeof *state || (skipped && state[0] != known->wraps))
        return DARWIN_KERN_INVALID_ARGUMENT;
    memcpy((char *)registers + known->offset, state + skipped, known->size);
    return DARWIN_KERN_SUCCESS;
}

// A thread at an exception is really in our signal handler, which the program must not see.
static darwin_kern_return_t get_registers(darwin_mach_port_t thread, struct darwin_mcontext *out) {
    kernel_lock();
    const struct darwin_mcontext *faulted = registers_at_exception(thread);
    if (faulted)
        *out = *faulted;
    kernel_unlock();
    return faulted ? DARWIN_KERN_SUCCESS : result_of(threads_get_registers(thread, out));
}

static darwin_kern_return_t set_registers(darwin_mach_port_t thread,
                                          const struct darwin_mcontext *registers) {
    kernel_lock();
    struct darwin_mcontext *faulted = registers_at_exception(thread);
    if (faulted)
        *faulted = *registers;
    kernel_unlock();
    return faulted ? DARWIN_KERN_SUCCESS : result_of(threads_set_registers(thread, registers));
}

darwin_kern_return_t darwin_thread_get_state(darwin_mach_port_t thread, int flavor, uint32_t *state,
                                             unsigned *count) {
    struct darwin_mcontext registers;
    darwin_kern_return_t error = get_registers(thread, &registers);
    return error ? error : state_from_registers(&registers, flavor, state, count);
}

darwin_kern_return_t darwin_thread_set_state(darwin_mach_port_t thread, int flavor,
                                             const uint32_t *state, unsigned count) {
    if (thread == darwin_mach_thread_self())
        stop_program("thread_set_state: a thread cannot set its own state");
    // It stays stopped in between, since the other flavors are written back as they were read.
    darwin_kern_return_t error = darwin_thread_suspend(thread);
    if (error)
        return error;
    struct darwin_mcontext registers;
    if (!(error = get_registers(thread, &registers)) &&
        !(error = state_to_registers(&registers, flavor, state, count)))
        error = set_registers(thread, &registers);
    darwin_thread_resume(thread);
    return error;
}

// ---- Information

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
    const char *name_end = size > 2 ? memrchr(text, ')', size - 2) : NULL;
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
    darwin_kern_return_t error = result_of(threads_describe(name, &thread));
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

// ---- Scheduling

// Returns whether other threads still want to run, which Linux does not tell.
int darwin_swtch(void) {
    sched_yield();
    return false;
}

darwin_kern_return_t darwin_thread_switch(darwin_mach_port_t preferred, int option,
                                          uint32_t milliseconds) {
    enum { LAST_OPTION = 5 };
    (void)preferred; // a hint
    if (option < 0 || option > LAST_OPTION)
        return DARWIN_KERN_INVALID_ARGUMENT;
    struct timespec pause =
        timespec_of_nanoseconds((uint64_t)milliseconds * NANOSECONDS_PER_MILLISECOND);
    if (option == DARWIN_SWITCH_OPTION_WAIT && milliseconds)
        clock_nanosleep(CLOCK_MONOTONIC, 0, &pause, NULL);
    else
        sched_yield();
    return DARWIN_KERN_SUCCESS;
}
