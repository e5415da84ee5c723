// What programs that bypass libSystem need from the rest of it.
#pragma once

#include <signal.h>

// Call before memory becomes executable, since code that is made there may make raw calls.
void syscalls_expect_generated_code();

// Call before code that the program has written is made ready to run.
void syscalls_adapt_generated_code(void *start, size_t size);

// The commpage is mapped when it is first read. Returns whether this fault was that.
bool commpage_map_on_fault(const siginfo_t *fault);
void commpage_keep_address_free();
