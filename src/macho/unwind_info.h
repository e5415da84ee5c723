// __TEXT,__unwind_info: a two-level index from code offsets to compact unwind encodings.
#pragma once

#include "macho/reader.h"

// The part of an encoding that all processors share.
enum {
    UNWIND_HAS_LSDA = 0x40000000,
    UNWIND_PERSONALITY_MASK = 0x30000000,
    UNWIND_MODE_MASK = 0x0f000000,
    UNWIND_DWARF_OFFSET_MASK = 0x00ffffff, // in the mode that defers to __eh_frame
};

static inline uint32_t unwind_field(uint32_t encoding, uint32_t mask) {
    return (encoding & mask) >> __builtin_ctz(mask);
}

// Offsets count from the image's header. Neighbouring functions that unwind alike share an entry.
struct unwind_entry {
    uint32_t start, end;
    uint32_t encoding;         // 0 for code that cannot be unwound
    uint32_t lsda;             // the language's own data, or 0
    uint32_t personality_slot; // holds a pointer to the language's routine; or 0
};

// False if no entry covers the offset, or if what leads to it is malformed.
bool unwind_info_find(struct bytes section, uint32_t offset, struct unwind_entry *entry);
