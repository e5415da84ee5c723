// The page in which Darwin's kernel tells every process about the machine.
#include "arch/arch.h"
#include "arch/processor.h"
#include "system/memory/mapping.h"
#include "system/syscalls/syscalls.h"
#include "system/sysctl/facts.h"
#include "system/sysctl/sysctl.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/param.h>

// The fields that both processors have, from xnu's cpu_capabilities.h.
struct commpage {
    char signature[16];
    uint64_t capabilities;
    char unused_1[8];
    uint32_t low_capabilities;
    char unused_2[2];
    uint16_t cache_line;
    char unused_3[12];
    uint8_t active_processors, physical_processors, logical_processors;
    uint64_t memory_size;
};

enum {
    CACHE_LINE_64 = 0x20,
    CACHE_LINE_128 = 0x40,
    FAST_THREAD_SLOTS = 0x80,
    ONE_PROCESSOR = 0x8000,
    PROCESSOR_COUNT_SHIFT = 16
};

static uint8_t processor_count() { return MIN(usable_processor_count(), UINT8_MAX); }

uint64_t darwin__get_cpu_capabilities() {
    return arch_capabilities() | FAST_THREAD_SLOTS | processor_count() << PROCESSOR_COUNT_SHIFT |
           (processor_count() == 1 ? ONE_PROCESSOR : 0) |
           (fact_number(FACT_CACHE_LINE) == 128 ? CACHE_LINE_128 : CACHE_LINE_64);
}

static void fill(void *page) {
    uint64_t capabilities = darwin__get_cpu_capabilities();
    *(struct commpage *)page = (struct commpage){
        .signature = "commpage 64-bit",
        .capabilities = capabilities,
        .low_capabilities = capabilities,
        .cache_line = fact_number(FACT_CACHE_LINE),
        .active_processors = processor_count(),
        .physical_processors = processor_count(),
        .logical_processors = processor_count(),
        .memory_size = physical_memory_size(),
    };
    arch_fill_commpage(page);
}

// The page is filled elsewhere and moved, so that no other thread sees half of it.
static bool map_commpage() {
    void *page =
        mmap(nullptr, DARWIN_PAGE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
        return false;
    fill(page);
    mprotect(page, DARWIN_PAGE_SIZE, PROT_READ);
    return mremap(page, DARWIN_PAGE_SIZE, DARWIN_PAGE_SIZE, MREMAP_MAYMOVE | MREMAP_FIXED,
                  ARCH_COMMPAGE_ADDRESS) != MAP_FAILED;
}

// Linux would answer a read just below its first stack by growing that stack, not with a fault.
void commpage_keep_address_free() {
    enum { ROOM_FOR_LAUNCH = 1 << 20, USUAL_REACH = 64 << 20 };
    uintptr_t distance = getauxval(AT_EXECFN) - ARCH_COMMPAGE_ADDRESS;
    if (distance > ROOM_FOR_LAUNCH && distance < USUAL_REACH)
        // NOLINTNEXTLINE(bugprone-unused-return-value): if this fails, the address is in use
        (void)mmap((void *)ARCH_COMMPAGE_ADDRESS, DARWIN_PAGE_SIZE, PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
}

// Several threads may have faulted before one of them mapped the page. A thread that faults a
// second time has tried to write.
bool commpage_map_on_fault(const siginfo_t *fault) {
    static thread_local bool has_faulted;
    if (fault->si_signo != SIGSEGV || has_faulted ||
        (uintptr_t)fault->si_addr - ARCH_COMMPAGE_ADDRESS >= DARWIN_PAGE_SIZE)
        return false;
    has_faulted = true;
    return memory_is_readable(fault->si_addr) || map_commpage();
}
