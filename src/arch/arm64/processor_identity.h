// Include arch/processor.h.
#pragma once

#include <stdint.h>

#define ARCH_KERNEL_NAME "ARM64"
constexpr uint64_t ARCH_COMMPAGE_ADDRESS = 0xfffffc000;

// CPU_TYPE_ARM64 with CPU_SUBTYPE_ARM64_V8.
enum { ARCH_HOST_CPU_TYPE = 0x0100000c, ARCH_HOST_CPU_SUBTYPE = 1 };
