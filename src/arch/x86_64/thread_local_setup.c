#include "arch/arch.h"

#include <sys/platform/x86.h>

// Shared with thread_local_accessor.S.
void thread_local_accessor();
thread_local_block_allocator *thread_local_allocator;
bool processor_has_xsave;

thread_local_routine *arch_thread_local_accessor(thread_local_block_allocator *allocate) {
    thread_local_allocator = allocate;
    processor_has_xsave = CPU_FEATURE_ACTIVE(OSXSAVE);
    return thread_local_accessor;
}
