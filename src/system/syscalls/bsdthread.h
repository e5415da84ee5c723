// The kernel's half of pthreads, for a runtime that brings its own other half.
#pragma once

#include <stdint.h>

long bsdthread_register(void *start);
long bsdthread_create(long function, long argument, void *stack_top, long handle, uint32_t flags);
[[noreturn]] void bsdthread_terminate(void *stack, uintptr_t size, uint32_t semaphore);
