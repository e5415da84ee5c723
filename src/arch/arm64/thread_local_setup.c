#include "arch/arch.h"

// Shared with thread_local_accessor.S.
void thread_local_accessor(void);
void *(*thread_local_allocator)(const struct thread_local_descriptor *);

void (*arch_thread_local_accessor(void *(*allocate)(const struct thread_local_descriptor *)))(
    void) {
    thread_local_allocator = allocate;
    return thread_local_accessor;
}
