// The unwind entries of mydyld's own code. libgcc's search may go through dl_iterate_phdr, whose
// lock would make threads that throw take turns, and stay locked in the child of a fork.
#include "system/unwind/lookup.h"

// .eh_frame_hdr, in the one form that linkers write. Its offsets are from its own start.
extern const struct {
    uint8_t version, encodings[3];
    int32_t eh_frame;
    uint32_t count;
    struct {
        int32_t function, fde;
    } entries[]; // in the order of their functions
} __GNU_EH_FRAME_HDR;

bool unwind_is_host_code(uintptr_t pc) {
    return pc >= (uintptr_t)__ehdr_start && pc < (uintptr_t)etext;
}

bool unwind_find_host_function(uintptr_t pc, struct function_info *info) {
    auto index = &__GNU_EH_FRAME_HDR;
    intptr_t offset = pc - (uintptr_t)index;
    size_t first = 0;
    for (size_t count = index->count; count > 1; count -= count / 2) {
        if (index->entries[first + count / 2].function <= offset)
            first += count / 2;
    }
    *info = (struct function_info){};
    return eh_frame_describe((const uint8_t *)((uintptr_t)index + index->entries[first].fde),
                             info) &&
           pc >= info->start && pc < info->end;
}
