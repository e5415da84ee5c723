#include "arch/arch.h"

#include <sys/platform/x86.h>

// Shared with thread_local_accessor.S.
void thread_local_accessor(void);
void *(*thread_local_allocator)(const struct thread_local_descriptor *);
bool processor_has_xsave;

void (*arch_thread_local_accessor(void *(*allocate)(const struct thread_local_descriptor *)))(
    void) {
    thread_local_allocator = allocate;
    processor_has_xsave = CPU_FEATURE_ACTIVE(OSXSAVE);
    return thread_local_accessor;
}
