// Reading and writing a thread's registers.
#include "system/mach/kernel.h"
#include "system/mach/thread.h"
#include "system/threads/threads.h"

#include <string.h>

static const struct state_flavor *find_flavor(int flavor) {
    for (const struct state_flavor *known = arch_state_flavors; known->size; known++)
        if (known->flavor == flavor)
            return known;
    return nullptr;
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
    return faulted ? DARWIN_KERN_SUCCESS
                   : result_of_thread_call(threads_get_registers(thread, out));
}

static darwin_kern_return_t set_registers(darwin_mach_port_t thread,
                                          const struct darwin_mcontext *registers) {
    kernel_lock();
    struct darwin_mcontext *faulted = registers_at_exception(thread);
    if (faulted)
        *faulted = *registers;
    kernel_unlock();
    return faulted ? DARWIN_KERN_SUCCESS
                   : result_of_thread_call(threads_set_registers(thread, registers));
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
