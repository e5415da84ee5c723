// Just enough of DWARF's __eh_frame to find and describe a function's entry (FDE). Running the
// instructions in it is libgcc's job.
#pragma once

#include "macho/reader.h"

// What is known of the function around some address.
struct function_info {
    uintptr_t start, end;
    uintptr_t lsda, personality; // or 0
    const void *header;          // of its image, if any
    const uint8_t *fde;          // null when `encoding` says all
    uint32_t encoding;
};

// The size of an FDE or CIE; 0 at the mark that ends a section.
size_t eh_frame_record_size(const uint8_t *record);

// For an entry whose maker vouches for it. False if it is a CIE, or in a form that we do not know.
bool eh_frame_describe(const uint8_t *fde, struct function_info *info);

// Tries the entry at offset `hint` first.
bool eh_frame_find(struct bytes section, uint32_t hint, uintptr_t pc, struct function_info *info);
