// mach-o/arch.h: the names of the processors that Apple's systems have run on since Mac OS X.
#include "arch/processor.h"
#include "macho/format.h"
#include "system/core/translate.h"
#include "system/util/abi.h"

#include <pthread.h>
#include <string.h>

// The first of each type stands for its whole family.
static const struct architecture {
    char name[12], description[24];
    int32_t type, subtype;
} architectures[] = {
    {"i386", "Intel 80x86", CPU_TYPE_I386, 3},
    {"i486", "Intel 80486", CPU_TYPE_I386, 4},
    {"x86_64", "Intel x86-64", CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL},
    {"x86_64h", "Intel x86-64h Haswell", CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H},
    {"ppc", "PowerPC", CPU_TYPE_POWERPC, 0},
    {"ppc750", "PowerPC 750", CPU_TYPE_POWERPC, 9},
    {"ppc7400", "PowerPC 7400", CPU_TYPE_POWERPC, 10},
    {"ppc7450", "PowerPC 7450", CPU_TYPE_POWERPC, 11},
    {"ppc970", "PowerPC 970", CPU_TYPE_POWERPC, 100},
    {"ppc64", "PowerPC 64-bit", CPU_TYPE_POWERPC64, 0},
    {"arm", "ARM", CPU_TYPE_ARM, 0},
    {"armv6", "arm v6", CPU_TYPE_ARM, 6},
    {"armv7", "arm v7", CPU_TYPE_ARM, 9},
    {"armv7s", "arm v7s", CPU_TYPE_ARM, 11},
    {"armv7k", "arm v7k", CPU_TYPE_ARM, 12},
    {"arm64", "ARM64", CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL},
    {"arm64v8", "arm64 v8", CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_V8},
    {"arm64e", "ARM64E", CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64E},
    {"arm64_32", "ARM64_32", CPU_TYPE_ARM64_32, 1},
};

static struct darwin_NXArchInfo infos[COUNT_OF(architectures) + 1];

// On first use, since pointers in static data cost every launch.
static void fill_in() {
    for (size_t i = 0; i < COUNT_OF(architectures); i++) {
        const struct architecture *known = &architectures[i];
        bool is_powerpc = known->type == CPU_TYPE_POWERPC || known->type == CPU_TYPE_POWERPC64;
        infos[i] = (struct darwin_NXArchInfo){
            known->name, known->type, known->subtype,
            is_powerpc ? DARWIN_NX_BigEndian : DARWIN_NX_LittleEndian, known->description};
    }
}

const struct darwin_NXArchInfo *darwin_NXGetAllArchInfos() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_in);
    return infos;
}

const struct darwin_NXArchInfo *darwin_NXGetArchInfoFromName(const char *name) {
    for (const struct darwin_NXArchInfo *info = darwin_NXGetAllArchInfos(); info->name; info++)
        if (strcmp(info->name, name) == 0)
            return info;
    return nullptr;
}

static bool is_same_subtype(int32_t one, int32_t other) {
    return ((one ^ other) & CPU_SUBTYPE_BITS) == 0;
}

const struct darwin_NXArchInfo *darwin_NXGetArchInfoFromCpuType(int32_t type, int32_t subtype) {
    for (const struct darwin_NXArchInfo *info = darwin_NXGetAllArchInfos(); info->name; info++)
        if (info->cputype == type &&
            (subtype == DARWIN_CPU_SUBTYPE_MULTIPLE || is_same_subtype(subtype, info->cpusubtype)))
            return info;
    return nullptr;
}

// An Intel Mac reports the 32-bit type, and this call makes x86_64h of it.
const struct darwin_NXArchInfo *darwin_NXGetLocalArchInfo() {
    int32_t type = ARCH_HOST_CPU_TYPE;
    return darwin_NXGetArchInfoFromCpuType(type == CPU_TYPE_I386 ? CPU_TYPE_X86_64 : type,
                                           ARCH_HOST_CPU_SUBTYPE);
}

// Every result is part of the table, which is never freed.
void darwin_NXFreeArchInfo() {}

// Both sizes of entry start alike. Failing an exact match, the family's general slice will do.
static void *best_slice(int32_t type, int32_t subtype, char *slices, uint32_t count, size_t size) {
    const struct darwin_NXArchInfo *family =
        darwin_NXGetArchInfoFromCpuType(type, DARWIN_CPU_SUBTYPE_MULTIPLE);
    struct darwin_fat_arch *general = nullptr;
    for (uint32_t i = 0; i < count; i++) {
        struct darwin_fat_arch *slice = (void *)(slices + i * size);
        if (slice->cputype != type)
            continue;
        if (is_same_subtype(slice->cpusubtype, subtype))
            return slice;
        if (!general && family && is_same_subtype(slice->cpusubtype, family->cpusubtype))
            general = slice;
    }
    return general;
}

void *darwin_NXFindBestFatArch(int32_t type, int32_t subtype, void *slices, uint32_t count) {
    return best_slice(type, subtype, slices, count, sizeof(struct darwin_fat_arch));
}

void *darwin_NXFindBestFatArch_64(int32_t type, int32_t subtype, void *slices, uint32_t count) {
    return best_slice(type, subtype, slices, count, sizeof(struct darwin_fat_arch_64));
}
