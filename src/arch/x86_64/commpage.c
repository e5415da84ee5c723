// The offsets are those of xnu's <i386/cpu_capabilities.h>. The fields for the time of day stay 0,
// which tells their readers to ask the kernel.
#include "arch/arch.h"
#include "arch/processor.h"

#include <string.h>
#include <time.h>
#include <x86intrin.h>

enum {
    VERSION = 0x1e,
    CLUSTERS = 0x37,
    KERNEL_PAGE_SHIFT = 0x4d,
    USER_PAGE_SHIFT = 0x4e,
    NANOTIME = 0x50
};

// Mach time is base_time + ((rdtsc() - base_cycles << shift) * scale >> 32).
struct nanotime {
    uint64_t base_cycles;
    uint32_t scale, shift;
    uint64_t base_time;
    uint32_t generation;
};

struct reading {
    uint64_t cycles, time;
};

// The quickest of a few tries is one that nothing interrupted.
static struct reading read_both_clocks() {
    struct reading best = {};
    uint64_t shortest = UINT64_MAX;
    for (int try = 0; try < 8; try++) {
        struct timespec now;
        uint64_t before = __rdtsc();
        clock_gettime(CLOCK_MONOTONIC, &now);
        uint64_t length = __rdtsc() - before;
        if (length < shortest) {
            shortest = length;
            best = (struct reading){before + length / 2, now.tv_sec * 1000000000 + now.tv_nsec};
        }
    }
    return best;
}

// Linux does not tell the counter's rate. A millisecond gives it to about one part in 100,000.
static struct nanotime measure_counter() {
    struct reading first = read_both_clocks(), last = first;
    while (last.time - first.time < 1000000)
        last = read_both_clocks();
    uint64_t scale = ((__uint128_t)(last.time - first.time) << 32) / (last.cycles - first.cycles);
    uint32_t shift = 0;
    while (scale >> shift > UINT32_MAX)
        shift++;
    return (struct nanotime){last.cycles, scale >> shift, shift, last.time, .generation = 1};
}

void arch_fill_commpage(uint8_t *page) {
    page[VERSION] = 14;
    page[CLUSTERS] = 1;
    page[KERNEL_PAGE_SHIFT] = page[USER_PAGE_SHIFT] = __builtin_ctz(DARWIN_PAGE_SIZE);
    struct nanotime nanotime = measure_counter();
    memcpy(page + NANOTIME, &nanotime, sizeof nanotime);
}
