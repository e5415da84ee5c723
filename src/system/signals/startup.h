// How signals are set up for the process and for each thread.
#pragma once

enum { SIGNAL_STACK_SIZE = 256 << 10 };

void signals_install_fault_handlers(void);

// For a new thread, in which the program's signals are blocked. `stack` has SIGNAL_STACK_SIZE.
void signals_enter_thread(void *stack);

void signals_enter_fork_child(void);
