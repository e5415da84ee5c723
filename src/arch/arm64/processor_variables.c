// The sysctl variables of an Apple silicon Mac, from the capabilities that Linux reports.
#include "arch/processor.h"

#include <stddef.h>
#include <sys/auxv.h>

static const struct {
    char name[32];
    unsigned long entry, bit;
    uint64_t capability; // in the commpage
} features[] = {
    {"hw.optional.arm64", AT_HWCAP, HWCAP_FP, 1ULL << 10 | 1ULL << 13},
    {"hw.optional.neon", AT_HWCAP, HWCAP_ASIMD, 1ULL << 8},
    {"hw.optional.AdvSIMD", AT_HWCAP, HWCAP_ASIMD},
    {"hw.optional.neon_hpfp", AT_HWCAP, HWCAP_ASIMD, 1ULL << 9},
    {"hw.optional.AdvSIMD_HPFPCvt", AT_HWCAP, HWCAP_ASIMD},
    {"hw.optional.neon_fp16", AT_HWCAP, HWCAP_ASIMDHP},
    {"hw.optional.armv8_crc32", AT_HWCAP, HWCAP_CRC32},
    {"hw.optional.armv8_1_atomics", AT_HWCAP, HWCAP_ATOMICS},
    {"hw.optional.armv8_2_fhm", AT_HWCAP, HWCAP_ASIMDFHM},
    {"hw.optional.armv8_2_sha512", AT_HWCAP, HWCAP_SHA512},
    {"hw.optional.armv8_2_sha3", AT_HWCAP, HWCAP_SHA3},
    {"hw.optional.armv8_3_compnum", AT_HWCAP, HWCAP_FCMA},
    {"hw.optional.arm.AdvSIMD", AT_HWCAP, HWCAP_ASIMD},
    {"hw.optional.arm.FEAT_AES", AT_HWCAP, HWCAP_AES},
    {"hw.optional.arm.FEAT_PMULL", AT_HWCAP, HWCAP_PMULL, 1ULL << 24},
    {"hw.optional.arm.FEAT_SHA1", AT_HWCAP, HWCAP_SHA1},
    {"hw.optional.arm.FEAT_SHA256", AT_HWCAP, HWCAP_SHA2},
    {"hw.optional.arm.FEAT_SHA512", AT_HWCAP, HWCAP_SHA512, 1ULL << 31},
    {"hw.optional.arm.FEAT_SHA3", AT_HWCAP, HWCAP_SHA3, 1ULL << 32},
    {"hw.optional.arm.FEAT_CRC32", AT_HWCAP, HWCAP_CRC32, 1ULL << 26},
    {"hw.optional.arm.FEAT_LSE", AT_HWCAP, HWCAP_ATOMICS, 1ULL << 25},
    {"hw.optional.arm.FEAT_LSE2", AT_HWCAP, HWCAP_USCAT, 1ULL << 54},
    {"hw.optional.arm.FEAT_FP16", AT_HWCAP, HWCAP_ASIMDHP, 1ULL << 3},
    {"hw.optional.arm.FEAT_FHM", AT_HWCAP, HWCAP_ASIMDFHM, 1ULL << 14},
    {"hw.optional.arm.FEAT_RDM", AT_HWCAP, HWCAP_ASIMDRDM, 1ULL << 43},
    {"hw.optional.arm.FEAT_DotProd", AT_HWCAP, HWCAP_ASIMDDP, 1ULL << 42},
    {"hw.optional.arm.FEAT_JSCVT", AT_HWCAP, HWCAP_JSCVT, 1ULL << 50},
    {"hw.optional.arm.FEAT_FCMA", AT_HWCAP, HWCAP_FCMA, 1ULL << 33},
    {"hw.optional.arm.FEAT_LRCPC", AT_HWCAP, HWCAP_LRCPC, 1ULL << 48},
    {"hw.optional.arm.FEAT_LRCPC2", AT_HWCAP, HWCAP_ILRCPC, 1ULL << 49},
    {"hw.optional.arm.FEAT_DPB", AT_HWCAP, HWCAP_DCPOP, 1ULL << 52},
    {"hw.optional.arm.FEAT_DIT", AT_HWCAP, HWCAP_DIT, 1ULL << 57},
    {"hw.optional.arm.FEAT_FlagM", AT_HWCAP, HWCAP_FLAGM, 1ULL << 40},
    {"hw.optional.arm.FEAT_SSBS", AT_HWCAP, HWCAP_SSBS},
    {"hw.optional.arm.FEAT_SB", AT_HWCAP, HWCAP_SB, 1ULL << 45},
    {"hw.optional.arm.FEAT_PAuth", AT_HWCAP, HWCAP_PACA, 1ULL << 51},
    {"hw.optional.arm.FEAT_DPB2", AT_HWCAP2, HWCAP2_DCPODP, 1ULL << 53},
    {"hw.optional.arm.FEAT_FlagM2", AT_HWCAP2, HWCAP2_FLAGM2, 1ULL << 41},
    {"hw.optional.arm.FEAT_FRINTTS", AT_HWCAP2, HWCAP2_FRINT, 1ULL << 46},
    {"hw.optional.arm.FEAT_I8MM", AT_HWCAP2, HWCAP2_I8MM},
    {"hw.optional.arm.FEAT_BF16", AT_HWCAP2, HWCAP2_BF16},
    {"hw.optional.arm.FEAT_BTI", AT_HWCAP2, HWCAP2_BTI},
};

enum { FEATURE_COUNT = sizeof features / sizeof *features };

static int has(unsigned index) {
    return (getauxval(features[index].entry) & features[index].bit) != 0;
}

const char *arch_variable_name(unsigned index) {
    return index < FEATURE_COUNT ? features[index].name : nullptr;
}

int arch_variable_value(unsigned index, [[maybe_unused]] char text[ARCH_VARIABLE_TEXT_SIZE]) {
    return has(index);
}

uint64_t arch_capabilities() {
    uint64_t capabilities = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (has(i))
            capabilities |= features[i].capability;
    return capabilities;
}
