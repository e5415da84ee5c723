#include "arch/arch.h"

// Shared with thread_local_accessor.S.
void thread_local_accessor();
thread_local_block_allocator *thread_local_allocator;

thread_local_routine *arch_thread_local_accessor(thread_local_block_allocator *allocate) {
    thread_local_allocator = allocate;
    return thread_local_accessor;
}
