// What describing an image to a debugger needs to know of a processor.
#pragma once

#include "arch/unwind.h"
#include "macho/reader.h"

extern const uint16_t arch_elf_machine;

// A compact unwind encoding is true only of a function's body, but breakpoints lie in prologues. A
// stage says how far the frame has got from some offset in the function on.
struct frame_stage {
    uint32_t offset;
    unsigned cfa_register, cfa_offset;
    unsigned words_saved; // below the CFA
};

enum { MAX_FRAME_STAGES = 12, ALL_WORDS_SAVED = UINT8_MAX };

struct prologue {
    unsigned stage_count;
    struct frame_stage stages[MAX_FRAME_STAGES];
};

static inline void prologue_add(struct prologue *prologue, struct frame_stage stage) {
    prologue->stages[prologue->stage_count++] = stage;
}

static inline void prologue_end(struct prologue *prologue, uint32_t offset,
                                const struct frame_rule *body) {
    prologue_add(prologue, (struct frame_stage){offset, body->cfa_register, body->cfa_offset,
                                                ALL_WORDS_SAVED});
}

// Lists the stages from entry to `body`. False where the debugger's own guess is the better one.
bool arch_read_prologue(struct bytes function, const struct frame_rule *body,
                        struct prologue *prologue);
