// How signals are set up for the process and for each thread.
#pragma once

#include <signal.h>

enum { SIGNAL_STACK_SIZE = 256 << 10 };

// Sees each fault before the program can. Returns true if it has mapped what was missing.
typedef bool signals_page_supplier(const siginfo_t *fault);
void signals_install_fault_handlers(signals_page_supplier *supplier);

// For a new thread, in which the program's signals are blocked. `stack` has SIGNAL_STACK_SIZE.
void signals_enter_thread(void *stack);

void signals_enter_fork_child();
