#include "system/syscalls/bsdthread.h"

#include "arch/raw_calls.h"
#include "arch/registers.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/mach/mach.h"
#include "system/mach/semaphore.h"
#include "system/memory/mapping.h"
#include "system/threads/threads.h"

#include <stdlib.h>

// From libpthread's kern_internal.h: the caller supplies the stack.
enum { PTHREAD_START_CUSTOM = 0x01000000 };

static void *thread_start;

struct start_request {
    long function, argument, handle, flags;
    char *stack_top;
};

long bsdthread_register(void *start) {
    if (thread_start)
        return darwin_fail(DARWIN_EINVAL);
    thread_start = start;
    return 0;
}

static void *enter_thread(void *argument) {
    struct start_request request = *(struct start_request *)argument;
    free(argument);
    const long arguments[] = {request.handle,   darwin_mach_thread_self(), request.function,
                              request.argument, (long)request.stack_top,   request.flags};
    struct context_call call = {thread_start, COUNT_OF(arguments), arguments, darwin_pthread_exit};
    struct darwin_mcontext registers = {};
    arch_capture_registers(&registers); // for the floating-point modes
    arch_prepare_call(&registers, request.stack_top - RED_ZONE, &call);
    arch_resume(&registers);
}

long bsdthread_create(long function, long argument, void *stack_top, long handle, uint32_t flags) {
    if (!thread_start || !(flags & PTHREAD_START_CUSTOM))
        return darwin_fail(DARWIN_EINVAL);
    struct start_request *request = malloc(sizeof *request);
    if (!request)
        return darwin_fail(DARWIN_ENOMEM);
    *request = (struct start_request){function, argument, handle, flags, stack_top};
    struct thread *thread;
    int error = darwin_pthread_create(&thread, nullptr, enter_thread, request);
    if (error) {
        free(request);
        return darwin_fail(error);
    }
    darwin_pthread_detach(thread);
    return handle;
}

void bsdthread_terminate(void *stack, uintptr_t size, uint32_t semaphore) {
    if (stack && size)
        darwin_munmap(stack, size);
    if (semaphore)
        darwin_semaphore_signal(semaphore);
    darwin_pthread_exit(nullptr);
}
