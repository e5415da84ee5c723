// Prepares each image's code, and the code that a program generates, so that its raw calls trap.
#include "arch/raw_calls.h"
#include "mydyld/system.h"
#include "system/core/errors.h"
#include "system/mach/vm.h"
#include "system/syscalls/syscalls.h"
#include "system/syscalls/traps.h"
#include "system/threads/threads.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void syscalls_expect_generated_code() {
    if (arch_enable_traps)
        start_trapping();
}

// The program may have taken away its own right to write there already.
static void store_trap(uint32_t *site, uint32_t trap) {
    start_trapping();
    struct region region;
    void *page = (void *)((uintptr_t)site & -(uintptr_t)getpagesize());
    if (!region_from((uintptr_t)site, &region) ||
        mprotect(page, getpagesize(), region.protection | PROT_WRITE) != 0)
        stop_program("sys_icache_invalidate: cannot rewrite the instruction at %p", (void *)site);
    *site = trap;
    mprotect(page, getpagesize(), region.protection);
}

void syscalls_adapt_generated_code(void *start, size_t size) {
    arch_adapt_generated_code(start, size, store_trap);
}

// The loader's lock guards these.
static struct islands {
    const void *header;
    void *start;
    size_t size;
    struct islands *next;
} *all_islands;

const char *system_adapt_code(const struct loader_code *code) {
    if (code->is_program)
        commpage_keep_address_free();
    struct adaptation adaptation;
    if (!arch_adapt_code(code->start, code->size, thread_slots_pointer_offset(), &adaptation))
        return "cannot rewrite the instructions that reach Darwin's kernel";
    if (adaptation.needs_traps)
        start_trapping();
    if (!adaptation.islands)
        return nullptr;
    struct islands *added = malloc(sizeof *added);
    if (!added)
        return "out of memory";
    *added =
        (struct islands){code->header, adaptation.islands, adaptation.islands_size, all_islands};
    all_islands = added;
    return nullptr;
}

void system_forget_code(const void *header) {
    for (struct islands **link = &all_islands; *link;) {
        struct islands *islands = *link;
        if (islands->header == header) {
            *link = islands->next;
            munmap(islands->start, islands->size);
            free(islands);
        } else {
            link = &islands->next;
        }
    }
}
