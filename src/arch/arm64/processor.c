#include "arch/arch.h"

bool arch_is_haswell(void) { return false; }

void thread_local_accessor(void);
void *(*thread_local_allocator)(const struct thread_local_descriptor *);

void (*arch_thread_local_accessor(void *(*allocate)(const struct thread_local_descriptor *)))(
    void) {
    thread_local_allocator = allocate;
    return thread_local_accessor;
}
