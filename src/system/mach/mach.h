// What the rest of libSystem needs from Mach: the names of the kernel's objects, and Mach time.
#pragma once

#include "mach_timebase.h"
#include "system/mach/abi.h"

#include <stdbool.h>
#include <sys/types.h>

// As on Darwin, a port name is an index above a low byte whose two lowest bits are set; locks that
// hold their owner's name use those two as flags. A thread's index is its Linux id, which has at
// most 22 bits, so a thread needs no entry in any table.
enum { MACH_NAME_SHIFT = 8, MACH_NAME_BITS = 0x3, MACH_NAME_THREAD_BIT = 0x4 };

enum {
    MACH_TASK_NAME = 0x203,
    MACH_HOST_NAME = 0x303,
    MACH_SYSTEM_CLOCK_NAME = 0x403,
    MACH_CALENDAR_CLOCK_NAME = 0x503,
};

static inline darwin_mach_port_t mach_name_of_thread(pid_t tid) {
    return (darwin_mach_port_t)tid << MACH_NAME_SHIFT | MACH_NAME_THREAD_BIT | MACH_NAME_BITS;
}

// The Linux id in a thread's name, or 0 if this is not one. The thread may have ended.
static inline pid_t mach_thread_of_name(darwin_mach_port_t name) {
    pid_t tid = name >> MACH_NAME_SHIFT;
    return mach_name_of_thread(tid) == name ? tid : 0;
}

darwin_mach_port_t darwin_mach_thread_self(void);

// Ticks of the host's CLOCK_MONOTONIC and CLOCK_BOOTTIME.
uint64_t darwin_mach_absolute_time(void);
uint64_t darwin_mach_continuous_time(void);

// Saturates, so that a deadline of "never" stays one.
uint64_t mach_ticks_to_nanoseconds(uint64_t ticks);
uint64_t mach_nanoseconds_to_ticks(uint64_t nanoseconds);

darwin_kern_return_t darwin_mach_timebase_info(struct darwin_mach_timebase_info *info);
darwin_kern_return_t darwin_mach_wait_until(uint64_t deadline);
