// Mach semaphores. Safe in a signal handler.
#pragma once

#include "system/mach/abi.h"

darwin_kern_return_t darwin_semaphore_create(darwin_mach_port_t task, darwin_mach_port_t *name,
                                             int policy, int value);
darwin_kern_return_t darwin_semaphore_destroy(darwin_mach_port_t task, darwin_mach_port_t name);
darwin_kern_return_t darwin_semaphore_signal(darwin_mach_port_t name);
darwin_kern_return_t darwin_semaphore_signal_all(darwin_mach_port_t name);
darwin_kern_return_t darwin_semaphore_signal_thread(darwin_mach_port_t name,
                                                    darwin_mach_port_t thread);
darwin_kern_return_t darwin_semaphore_wait(darwin_mach_port_t name);
darwin_kern_return_t darwin_semaphore_wait_signal(darwin_mach_port_t name,
                                                  darwin_mach_port_t signalled);
darwin_kern_return_t darwin_semaphore_timedwait_trap(darwin_mach_port_t name, unsigned seconds,
                                                     int nanoseconds);
darwin_kern_return_t darwin_semaphore_timedwait_signal_trap(darwin_mach_port_t name,
                                                            darwin_mach_port_t signalled,
                                                            unsigned seconds, int nanoseconds);
