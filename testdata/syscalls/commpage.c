#include "check.h"

#include <mach/mach_time.h>
#include <stdint.h>
#include <unistd.h>

#ifdef __arm64__
enum { COMMPAGE = 0xfffffc000, PAGE_SHIFT_FIELD = 0x25, BASELINE_VECTORS = 0x100 };
#else
enum { COMMPAGE = 0x7fffffe00000, PAGE_SHIFT_FIELD = 0x4e, BASELINE_VECTORS = 0x4 };
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIELD(type, offset) (*(const volatile type *)(COMMPAGE + (offset)))

uint64_t _get_cpu_capabilities();

int main() {
    CHECK_STRING((const char *)COMMPAGE, "commpage 64-bit");
    CHECK_EQUAL(FIELD(uint64_t, 0x10), _get_cpu_capabilities());
    CHECK(FIELD(uint32_t, 0x20) & BASELINE_VECTORS);
    CHECK_EQUAL(FIELD(uint8_t, 0x22), FIELD(uint8_t, 0x36));
    CHECK_EQUAL(FIELD(uint64_t, 0x38), sysconf(_SC_PHYS_PAGES) * getpagesize());
    CHECK_EQUAL(1 << FIELD(uint8_t, PAGE_SHIFT_FIELD), getpagesize());
#ifdef __x86_64__
    usleep(20000);
    uint64_t before = mach_absolute_time();
    __uint128_t cycles = (__builtin_ia32_rdtsc() - FIELD(uint64_t, 0x50)) << FIELD(uint32_t, 0x5c);
    uint64_t after = mach_absolute_time(), base = FIELD(uint64_t, 0x60);
    uint64_t now = base + (cycles * FIELD(uint32_t, 0x58) >> 32), tolerance = (after - base) / 100;
    CHECK(now > before - tolerance && now < after + tolerance);
#endif
}
