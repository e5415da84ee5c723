// imp_implementationWithBlock. An implementation is only an address, so each block gets a copy of a
// small trampoline, which finds the block at a fixed distance from itself.
#include "arch/objc_layout.h"
#include "objc/compiled.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"
#include "system/blocks/blocks.h"

#include <string.h>
#include <sys/mman.h>

enum { SLOTS_PER_SHEET = TRAMPOLINE_DATA_DISTANCE / TRAMPOLINE_SIZE };

struct slot {
    void *block; // null if the slot is free
    IMP enter;
};

struct sheet {
    char trampolines[SLOTS_PER_SHEET][TRAMPOLINE_SIZE];
    struct slot slots[SLOTS_PER_SHEET];
};

static_assert(sizeof(struct slot) == TRAMPOLINE_SIZE &&
                  offsetof(struct block, invoke) == BLOCK_INVOKE,
              "the trampolines rely on these");

extern const char arch_block_trampoline[TRAMPOLINE_SIZE];
void arch_enter_block();
void arch_enter_block_stret();

static struct vector sheets, free_slots;

static void add_sheet() {
    struct sheet *sheet =
        mmap(nullptr, sizeof *sheet, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sheet == MAP_FAILED)
        objc_fatal("no memory for block trampolines");
    for (size_t i = SLOTS_PER_SHEET; i--;) {
        memcpy(sheet->trampolines[i], arch_block_trampoline, TRAMPOLINE_SIZE);
        vector_push(&free_slots, &sheet->slots[i]);
    }
    __builtin___clear_cache((char *)sheet, (char *)sheet->slots);
    if (mprotect(sheet, sizeof sheet->trampolines, PROT_READ | PROT_EXEC) != 0)
        objc_fatal("cannot make block trampolines executable");
    vector_push(&sheets, sheet);
}

static struct slot *slot_of(IMP imp) {
    FOR_EACH (struct sheet *, sheet, sheets) {
        uintptr_t offset = (uintptr_t)imp - (uintptr_t)sheet;
        if (offset < sizeof sheet->trampolines && offset % TRAMPOLINE_SIZE == 0)
            return &sheet->slots[offset / TRAMPOLINE_SIZE];
    }
    return nullptr;
}

IMP darwin_imp_implementationWithBlock(const void *block) {
    void *copy = darwin__Block_copy(block);
    HOLD(RUNTIME_LOCK);
    if (!free_slots.count)
        add_sheet();
    struct slot *slot = free_slots.items[--free_slots.count];
    slot->block = copy;
    slot->enter = darwin__Block_use_stret(copy) ? arch_enter_block_stret : arch_enter_block;
    return (IMP)((char *)slot - TRAMPOLINE_DATA_DISTANCE);
}

void *darwin_imp_getBlock(IMP imp) {
    HOLD(RUNTIME_LOCK);
    const struct slot *slot = slot_of(imp);
    return slot ? slot->block : nullptr;
}

static void *take_block(IMP imp) {
    HOLD(RUNTIME_LOCK);
    void *block = darwin_imp_getBlock(imp);
    if (block) {
        *slot_of(imp) = (struct slot){};
        vector_push(&free_slots, slot_of(imp));
    }
    return block;
}

int darwin_imp_removeBlock(IMP imp) {
    void *block = take_block(imp);
    darwin__Block_release(block);
    return block != nullptr;
}
