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

// Calls function(argument) on another stack.
_Noreturn void arch_call_on_stack(void *stack_top, void (*function)(void *), void *argument);

// Starts code as the kernel starts a thread: with that stack pointer, and no frame to return to.
_Noreturn void arch_enter(uintptr_t entry, void *stack_pointer);
