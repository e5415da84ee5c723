// What the processor can do. glibc has asked it already, and asking again is slow in a VM.
#include "arch/arch.h"

#include <sys/platform/x86.h>

bool arch_is_haswell() {
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(FMA) &&
           CPU_FEATURE_ACTIVE(MOVBE);
}
