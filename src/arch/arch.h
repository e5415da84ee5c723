// What each processor's folder provides to all the others.
#pragma once

#include <stdarg.h>
#include <stdint.h>

// A program's variadic arguments, in the form that va_arg and the host's v-functions read.
struct darwin_arguments {
    va_list host;
};

#include "calling_convention.h"

// The address of an entry of the export index.
uintptr_t arch_export_address(int number);

// Whether the processor would prefer an x86_64h slice.
bool arch_is_haswell();

// Code reaches a thread-local variable by calling `accessor` with its descriptor.
struct thread_local_descriptor {
    void (*accessor)();
    intptr_t slot;    // from the thread pointer, to the pointer to this image's block
    uintptr_t offset; // within the block
};

typedef void thread_local_routine();
typedef void *thread_local_block_allocator(const struct thread_local_descriptor *descriptor);

// Returns an accessor that keeps every register but its result's. While a slot is empty, it calls
// `allocate`, which returns the block.
thread_local_routine *arch_thread_local_accessor(thread_local_block_allocator *allocate);

// Calls function(argument) on another stack.
[[noreturn]] void arch_call_on_stack(void *stack_top, void (*function)(void *), void *argument);

// Starts code as the kernel starts a thread: with that stack pointer, and no frame to return to.
[[noreturn]] void arch_enter(uintptr_t entry, void *stack_pointer);
