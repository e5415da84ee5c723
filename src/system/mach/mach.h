// What the rest of libSystem needs from Mach: the names of the kernel's objects, and Mach time.
#pragma once

#include "arch/ticks.h"
#include "system/mach/abi.h"
#include "system/threads/port_name.h"

#include <sys/types.h>

enum {
    MACH_TASK_NAME = 0x203,
    MACH_HOST_NAME = 0x303,
    MACH_SYSTEM_CLOCK_NAME = 0x403,
    MACH_CALENDAR_CLOCK_NAME = 0x503,
};

darwin_mach_port_t darwin_mach_thread_self();

// Ticks of the host's CLOCK_MONOTONIC and CLOCK_BOOTTIME.
uint64_t darwin_mach_absolute_time();
uint64_t darwin_mach_continuous_time();

darwin_kern_return_t darwin_mach_timebase_info(struct darwin_mach_timebase_info *info);
darwin_kern_return_t darwin_mach_wait_until(uint64_t deadline);
