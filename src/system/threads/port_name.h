// A thread's name as a Mach port.
#pragma once

#include <stdint.h>
#include <sys/types.h>

// As on Darwin, a port name is an index above a low byte whose two lowest bits are set; locks that
// hold their owner's name use those two as flags. A thread's index is its Linux id, which has at
// most 22 bits, so a thread needs no entry in any table.
enum { MACH_NAME_SHIFT = 8, MACH_NAME_BITS = 0x3, MACH_NAME_THREAD_BIT = 0x4 };

static inline uint32_t mach_name_of_thread(pid_t tid) {
    return (uint32_t)tid << MACH_NAME_SHIFT | MACH_NAME_THREAD_BIT | MACH_NAME_BITS;
}

// The Linux id in a thread's name, or 0 if this is not one. The thread may have ended.
static inline pid_t mach_thread_of_name(uint32_t name) {
    pid_t tid = name >> MACH_NAME_SHIFT;
    return mach_name_of_thread(tid) == name ? tid : 0;
}
