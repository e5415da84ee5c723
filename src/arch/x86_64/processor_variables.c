// The sysctl variables of an Intel Mac, from CPUID.
#include "arch/processor.h"

#include <cpuid.h>
#include <stdint.h>
#include <string.h>

enum { EAX, EBX, ECX, EDX };

// The groups of CPUID leaves that machdep.cpu lists separately.
#define BASIC 1
#define LEAF_7 7
#define EXTENDED 0x80000001

// The registers that the kernel must be saving, as bits of XCR0.
enum { YMM = 0x06, ZMM = 0xe6 };

static const struct feature {
    char variable[32];
    char listed_as[12];
    uint32_t leaf;
    uint8_t word, bit, state;
    uint64_t capability; // in the commpage
} features[] = {
    {"hw.optional.mmx", "MMX", BASIC, EDX, 23, 0, 1ULL << 0},
    {"hw.optional.sse", "SSE", BASIC, EDX, 25, 0, 1ULL << 1},
    {"hw.optional.sse2", "SSE2", BASIC, EDX, 26, 0, 1ULL << 2},
    {"hw.optional.sse3", "SSE3", BASIC, ECX, 0, 0, 1ULL << 3},
    {"hw.optional.supplementalsse3", "SSSE3", BASIC, ECX, 9, 0, 1ULL << 8},
    {"hw.optional.fma", "FMA", BASIC, ECX, 12, YMM, 1ULL << 28},
    {"hw.optional.sse4_1", "SSE4.1", BASIC, ECX, 19, 0, 1ULL << 10},
    {"hw.optional.sse4_2", "SSE4.2", BASIC, ECX, 20, 0, 1ULL << 11},
    {"hw.optional.aes", "AES", BASIC, ECX, 25, 0, 1ULL << 12},
    {"hw.optional.avx1_0", "AVX1.0", BASIC, ECX, 28, YMM, 1ULL << 24},
    {"hw.optional.f16c", "F16C", BASIC, ECX, 29, YMM, 1ULL << 26},
    {"hw.optional.rdrand", "RDRAND", BASIC, ECX, 30, 0, 1ULL << 25},
    {"hw.optional.bmi1", "BMI1", LEAF_7, EBX, 3, 0, 1ULL << 30},
    {"hw.optional.hle", "HLE", LEAF_7, EBX, 4, 0, 1ULL << 33},
    {"hw.optional.avx2_0", "AVX2", LEAF_7, EBX, 5, YMM, 1ULL << 29},
    {"hw.optional.bmi2", "BMI2", LEAF_7, EBX, 8, 0, 1ULL << 31},
    {"hw.optional.enfstrg", "ERMS", LEAF_7, EBX, 9, 0, 1ULL << 27},
    {"hw.optional.rtm", "RTM", LEAF_7, EBX, 11, 0, 1ULL << 32},
    {"hw.optional.avx512f", "AVX512F", LEAF_7, EBX, 16, ZMM, 1ULL << 38},
    {"hw.optional.avx512dq", "AVX512DQ", LEAF_7, EBX, 17, ZMM, 1ULL << 40},
    {"hw.optional.adx", "ADX", LEAF_7, EBX, 19, 0, 1ULL << 34},
    {"hw.optional.avx512ifma", "AVX512IFMA", LEAF_7, EBX, 21, ZMM, 1ULL << 42},
    {"hw.optional.avx512cd", "AVX512CD", LEAF_7, EBX, 28, ZMM, 1ULL << 39},
    {"hw.optional.avx512bw", "AVX512BW", LEAF_7, EBX, 30, ZMM, 1ULL << 41},
    {"hw.optional.avx512vl", "AVX512VL", LEAF_7, EBX, 31, ZMM, 1ULL << 44},
    {"hw.optional.avx512vbmi", "AVX512VBMI", LEAF_7, ECX, 1, ZMM, 1ULL << 43},
    {"hw.optional.x86_64", "EM64T", EXTENDED, EDX, 29, 0, 1ULL << 9},
    // These are only listed.
    {"", "FPU", BASIC, EDX, 0},
    {"", "TSC", BASIC, EDX, 4},
    {"", "CX8", BASIC, EDX, 8},
    {"", "CMOV", BASIC, EDX, 15},
    {"", "FXSR", BASIC, EDX, 24},
    {"", "PCLMULQDQ", BASIC, ECX, 1},
    {"", "CX16", BASIC, ECX, 13},
    {"", "MOVBE", BASIC, ECX, 22},
    {"", "POPCNT", BASIC, ECX, 23},
    {"", "XSAVE", BASIC, ECX, 26},
    {"", "OSXSAVE", BASIC, ECX, 27},
    {"", "VMM", BASIC, ECX, 31},
    {"", "RDSEED", LEAF_7, EBX, 18, 0, 1ULL << 35},
    {"", "SHA", LEAF_7, EBX, 29},
    {"", "LAHF", EXTENDED, ECX, 0},
    {"", "LZCNT", EXTENDED, ECX, 5},
    {"", "PREFETCHW", EXTENDED, ECX, 8},
    {"", "SYSCALL", EXTENDED, EDX, 11},
    {"", "RDTSCP", EXTENDED, EDX, 27},
};

enum { VENDOR, FAMILY, MODEL, STEPPING, BASIC_LIST, LEAF_7_LIST, EXTENDED_LIST, FIRST_FEATURE };

static const char identity_names[FIRST_FEATURE][28] = {
    "machdep.cpu.vendor",      "machdep.cpu.family",   "machdep.cpu.model",
    "machdep.cpu.stepping",    "machdep.cpu.features", "machdep.cpu.leaf7_features",
    "machdep.cpu.extfeatures",
};

enum { FEATURE_COUNT = sizeof features / sizeof *features };

static uint32_t cpuid_word(uint32_t leaf, int word) {
    uint32_t words[4] = {};
    __get_cpuid_count(leaf, 0, &words[EAX], &words[EBX], &words[ECX], &words[EDX]);
    return words[word];
}

static uint32_t saved_state() {
    uint32_t state = 0;
    if (cpuid_word(BASIC, ECX) & bit_OSXSAVE)
        __asm__("xgetbv" : "=a"(state) : "c"(0) : "edx");
    return state;
}

static bool has(const struct feature *feature) {
    return (cpuid_word(feature->leaf, feature->word) >> feature->bit & 1) &&
           (!feature->state || (saved_state() & feature->state) == feature->state);
}

static void list_features(uint32_t leaf, char *text) {
    char *end = text;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (features[i].leaf == leaf && has(&features[i]))
            end = stpcpy(stpcpy(end, end == text ? "" : " "), features[i].listed_as);
}

const char *arch_variable_name(unsigned index) {
    if (index < FIRST_FEATURE)
        return identity_names[index];
    index -= FIRST_FEATURE;
    return index < FEATURE_COUNT && *features[index].variable ? features[index].variable : nullptr;
}

int arch_variable_value(unsigned index, char text[ARCH_VARIABLE_TEXT_SIZE]) {
    if (index >= FIRST_FEATURE)
        return has(&features[index - FIRST_FEATURE]);
    if (index >= BASIC_LIST) {
        list_features((uint32_t[]){BASIC, LEAF_7, EXTENDED}[index - BASIC_LIST], text);
        return 0;
    }
    uint32_t signature = cpuid_word(BASIC, EAX);
    switch (index) {
    case FAMILY:
        return (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    case MODEL:
        return (signature >> 4 & 0xf) | (signature >> 12 & 0xf0);
    case STEPPING:
        return signature & 0xf;
    default:
        memcpy(text, (uint32_t[]){cpuid_word(0, EBX), cpuid_word(0, EDX), cpuid_word(0, ECX), 0},
               16);
        return 0;
    }
}

uint64_t arch_capabilities() {
    uint64_t capabilities = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (features[i].capability && has(&features[i]))
            capabilities |= features[i].capability;
    return capabilities;
}
