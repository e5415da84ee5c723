// The results and basic types of Mach calls.
// sdk: mach/mach.h mach/mach_time.h
#pragma once

#include <stdint.h>

typedef int darwin_kern_return_t;
typedef uint32_t darwin_mach_port_t;

enum {
    DARWIN_KERN_SUCCESS = 0,
    DARWIN_KERN_INVALID_ADDRESS = 1,
    DARWIN_KERN_PROTECTION_FAILURE = 2,
    DARWIN_KERN_NO_SPACE = 3,
    DARWIN_KERN_INVALID_ARGUMENT = 4,
    DARWIN_KERN_FAILURE = 5,
    DARWIN_KERN_RESOURCE_SHORTAGE = 6,
    DARWIN_KERN_ALREADY_IN_SET = 11,
    DARWIN_KERN_NOT_IN_SET = 12,
    DARWIN_KERN_NAME_EXISTS = 13,
    DARWIN_KERN_ABORTED = 14,
    DARWIN_KERN_INVALID_NAME = 15,
    DARWIN_KERN_INVALID_RIGHT = 17,
    DARWIN_KERN_INVALID_VALUE = 18,
    DARWIN_KERN_INVALID_CAPABILITY = 20,
    DARWIN_KERN_RIGHT_EXISTS = 21,
    DARWIN_KERN_INVALID_OBJECT = 29,
    DARWIN_KERN_TERMINATED = 37,
    DARWIN_KERN_NOT_SUPPORTED = 46,
    DARWIN_KERN_NOT_WAITING = 48,
    DARWIN_KERN_OPERATION_TIMED_OUT = 49,
    // What a call gives when its first argument names no port.
    DARWIN_MACH_SEND_INVALID_DEST = 0x10000003,
};

constexpr uint32_t DARWIN_MACH_PORT_NULL = 0;
constexpr uint32_t DARWIN_MACH_PORT_DEAD = 0xffffffff;

typedef struct darwin_mach_timespec {
    unsigned tv_sec;
    int tv_nsec;
} darwin_mach_timespec_t;

struct darwin_mach_timebase_info {
    uint32_t numer, denom;
};
