#include "arch/debugger.h"

#include <elf.h>

const uint16_t arch_elf_machine = EM_X86_64;

// The length of the `push` of a register at this offset, or 0.
static unsigned push_length(struct bytes function, uint32_t offset) {
    enum { HIGH_REGISTER_PREFIX = 0x41, PUSH = 0x50, REGISTER_MASK = 7 };
    struct reader code = reader_at(function, offset);
    uint8_t first = read_byte(&code);
    bool has_prefix = first == HIGH_REGISTER_PREFIX;
    uint8_t opcode = has_prefix ? read_byte(&code) : first;
    return (opcode & ~REGISTER_MASK) == PUSH ? 1 + has_prefix : 0;
}

bool arch_read_prologue(struct bytes function, const struct frame_rule *body,
                        struct prologue *prologue) {
    static const uint8_t set_up_frame[] = {0x55, 0x48, 0x89, 0xe5}; // push %rbp; mov %rsp, %rbp
    struct frame_stage stage = {0, DWARF_SP, 8, 1};
    prologue_add(prologue, stage);
    if (body->cfa_register == DWARF_FP) {
        // An early return or a stack check may come first.
        const uint8_t *found =
            memmem(function.start, function.size, set_up_frame, sizeof set_up_frame);
        if (!found)
            return false;
        uint32_t offset = found - function.start;
        prologue_add(prologue, (struct frame_stage){offset + 1, DWARF_SP, 16, 2});
        stage = (struct frame_stage){offset + sizeof set_up_frame, DWARF_FP, 16, 2};
        prologue_add(prologue, stage);
    }
    for (unsigned length; prologue->stage_count < MAX_FRAME_STAGES - 1 &&
                          (length = push_length(function, stage.offset));) {
        stage.offset += length;
        stage.words_saved++;
        stage.cfa_offset += stage.cfa_register == DWARF_SP ? 8 : 0;
        prologue_add(prologue, stage);
    }
    prologue_end(prologue, stage.offset + 1, body); // once the next instruction has made room
    return true;
}
