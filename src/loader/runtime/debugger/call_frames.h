// Writes .debug_frame, which tells a debugger how to get from each function to its caller.
#pragma once

#include "loader/runtime/debugger/buffer.h"
#include "macho/reader.h"

// An image's own unwind sections, either of which may be empty.
struct unwind_sources {
    const uint8_t *header;
    struct bytes compact, dwarf;
};

void begin_call_frames(struct buffer *out);

// Adds nothing for a function that __eh_frame describes, or whose prologue is not understood.
void add_call_frame(struct buffer *out, const struct unwind_sources *sources,
                    struct bytes function);
