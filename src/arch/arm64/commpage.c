// The offsets are those of xnu's <arm/cpu_capabilities.h>. The fields for time stay 0, which tells
// their readers to ask the kernel.
#include "arch/arch.h"
#include "arch/processor.h"

enum {
    VERSION = 0x1e,
    USER_PAGE_SHIFT_32 = 0x24,
    USER_PAGE_SHIFT_64 = 0x25,
    CLUSTERS = 0x2f,
    KERNEL_PAGE_SHIFT = 0x37
};

void arch_fill_commpage(uint8_t *page) {
    page[VERSION] = 3;
    page[CLUSTERS] = 1;
    page[USER_PAGE_SHIFT_32] = page[USER_PAGE_SHIFT_64] = page[KERNEL_PAGE_SHIFT] =
        __builtin_ctz(DARWIN_PAGE_SIZE);
}
