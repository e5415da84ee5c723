// What the processor can do. glibc has asked it already, and asking again is slow in a VM.
#include "arch/arch.h"

#include <sys/platform/x86.h>

bool arch_is_haswell(void) {
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(FMA) &&
           CPU_FEATURE_ACTIVE(MOVBE);
}

void thread_local_accessor(void);
void *(*thread_local_allocator)(const struct thread_local_descriptor *);
bool processor_has_xsave;

void (*arch_thread_local_accessor(void *(*allocate)(const struct thread_local_descriptor *)))(
    void) {
    thread_local_allocator = allocate;
    processor_has_xsave = CPU_FEATURE_ACTIVE(OSXSAVE);
    return thread_local_accessor;
}
