// Darwin's descriptions of processors and of a fat file's slices.
// sdk: mach-o/arch.h mach-o/fat.h
#pragma once

#include <stdint.h>

enum { DARWIN_NX_LittleEndian = 1, DARWIN_NX_BigEndian = 2, DARWIN_CPU_SUBTYPE_MULTIPLE = -1 };

struct darwin_NXArchInfo {
    const char *name;
    int32_t cputype, cpusubtype;
    uint32_t byteorder;
    const char *description;
};

struct darwin_fat_arch {
    int32_t cputype, cpusubtype;
    uint32_t offset, size, align;
};

struct darwin_fat_arch_64 {
    int32_t cputype, cpusubtype;
    uint64_t offset, size;
    uint32_t align, reserved;
};
