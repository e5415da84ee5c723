// Stopping a thread, and giving way to others.
#include "system/mach/thread.h"

#include "system/core/errors.h"
#include "system/threads/threads.h"
#include "system/time/nanoseconds.h"

#include <sched.h>

darwin_kern_return_t darwin_thread_suspend(darwin_mach_port_t thread) {
    return result_of_thread_call(threads_suspend(thread));
}

darwin_kern_return_t darwin_thread_resume(darwin_mach_port_t thread) {
    return result_of_thread_call(threads_resume(thread));
}

// A thread that has been stopped is out of its system call already, with its state open to change.
darwin_kern_return_t darwin_thread_abort_safely(darwin_mach_port_t thread) {
    struct thread_description description;
    darwin_kern_return_t error = result_of_thread_call(threads_describe(thread, &description));
    if (!error && !description.suspend_count)
        stop_program("thread_abort: only a suspended thread can be aborted");
    return error;
}

// Returns whether other threads still want to run, which Linux does not tell.
int darwin_swtch() {
    sched_yield();
    return false;
}

darwin_kern_return_t darwin_thread_switch([[maybe_unused]] darwin_mach_port_t thread_hint,
                                          int option, uint32_t milliseconds) {
    enum { LAST_OPTION = 5 };
    if (option < 0 || option > LAST_OPTION)
        return DARWIN_KERN_INVALID_ARGUMENT;
    struct timespec pause =
        timespec_of_nanoseconds((uint64_t)milliseconds * NANOSECONDS_PER_MILLISECOND);
    if (option == DARWIN_SWITCH_OPTION_WAIT && milliseconds)
        clock_nanosleep(CLOCK_MONOTONIC, 0, &pause, nullptr);
    else
        sched_yield();
    return DARWIN_KERN_SUCCESS;
}
