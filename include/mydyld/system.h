// What the launch sequence needs from libSystem.
#pragma once

#include "mydyld/loader.h"

// libSystem's initializer: runs after binding, before any image's.
void system_initialize();

// Makes instructions that only work on Darwin work here. Returns null, or why it could not.
const char *system_adapt_code(const struct loader_code *code);

// Undoes whatever system_adapt_code set up for an image that is about to be unmapped.
void system_forget_code(const void *header);

int darwin___cxa_atexit(void (*function)(void *), void *argument, void *dso_handle);
void darwin___cxa_finalize_ranges(const struct address_range *ranges, unsigned count);
[[noreturn]] void darwin_exit(int status);

extern uintptr_t darwin___stack_chk_guard;
