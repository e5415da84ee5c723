// Include arch/processor.h.
#pragma once

#include <stdint.h>

#define ARCH_KERNEL_NAME "X86_64"
constexpr uint64_t ARCH_COMMPAGE_ADDRESS = 0x7fffffe00000;

// An Intel Mac gives the 32-bit type, CPU_TYPE_X86, with CPU_SUBTYPE_X86_64_H.
enum { ARCH_HOST_CPU_TYPE = 7, ARCH_HOST_CPU_SUBTYPE = 8 };
