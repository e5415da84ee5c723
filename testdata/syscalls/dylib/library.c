#include "../raw.h"

long raw_getpid() { return RAW(BSD(SYS_getpid), 0).first; }

void *slot(long number) {
#ifdef __arm64__
    return ((void **)(__builtin_arm_rsr64("tpidrro_el0") & -8))[number];
#else
    return ((void *__seg_gs *)0)[number];
#endif
}

// Data that looks like the instructions that arm64 rewrites.
__asm__(".text\n.p2align 2\n.globl _table\n_table:\n.data_region\n.long 0xd4001001, "
        "0xd53bd060\n.end_data_region");
