#include "loader/runtime/debugger/call_frames.h"

#include "arch/debugger.h"
#include "macho/unwind_info.h"

enum { DW_CFA_ADVANCE_LOC4 = 0x04, DW_CFA_OFFSET_EXTENDED = 0x05, DW_CFA_DEF_CFA = 0x0c };

void begin_call_frames(struct buffer *out) {
    struct {
        uint32_t length, id;
        uint8_t version, augmentation, code_alignment, data_alignment, return_address_column;
        uint8_t padding[3];
    } common = {sizeof common - sizeof common.length,
                UINT32_MAX,
                .version = 1,
                .code_alignment = 1,
                .data_alignment = -8 & 0x7f, // as a signed LEB128
                .return_address_column = DWARF_RETURN_ADDRESS};
    buffer_add(out, &common, sizeof common);
}

static void add_byte(struct buffer *out, uint8_t byte) { buffer_add(out, &byte, 1); }

static void add_instruction(struct buffer *out, uint8_t opcode, uint8_t number, uint32_t operand) {
    add_byte(out, opcode);
    add_byte(out, number);
    for (; operand >= 0x80; operand >>= 7)
        add_byte(out, operand | 0x80);
    add_byte(out, operand);
}

// Each register is mentioned in the stage whose frame first reaches down to it.
static void add_stages(struct buffer *out, const struct prologue *prologue,
                       const struct frame_rule *body) {
    struct frame_stage previous = {};
    for (unsigned i = 0; i < prologue->stage_count; i++) {
        struct frame_stage stage = prologue->stages[i];
        add_byte(out, DW_CFA_ADVANCE_LOC4);
        buffer_add(out, &(uint32_t){stage.offset - previous.offset}, sizeof(uint32_t));
        add_instruction(out, DW_CFA_DEF_CFA, stage.cfa_register, stage.cfa_offset);
        for (unsigned j = 0; j < body->saved_count; j++) {
            unsigned depth = body->saved[j].words_below;
            if (depth > previous.words_saved && depth <= stage.words_saved)
                add_instruction(out, DW_CFA_OFFSET_EXTENDED, body->saved[j].number, depth);
        }
        previous = stage;
    }
}

// Code with no unwind information at all, such as Go's, is taken to keep a frame pointer.
static bool find_body_rule(const struct unwind_sources *sources, struct bytes function,
                           struct frame_rule *rule) {
    struct unwind_entry entry;
    bool indexed = unwind_info_find(sources->compact, function.start - sources->header, &entry);
    if (indexed && entry.encoding & UNWIND_MODE_MASK)
        return arch_expand_compact_unwind(entry.encoding, function.start, function.size, rule);
    *rule = (struct frame_rule){DWARF_FP, 16, 2, {{DWARF_RETURN_ADDRESS, 1}, {DWARF_FP, 2}}};
    return indexed || !sources->dwarf.size;
}

void add_call_frame(struct buffer *out, const struct unwind_sources *sources,
                    struct bytes function) {
    struct frame_rule body;
    struct prologue prologue = {};
    if (!find_body_rule(sources, function, &body) ||
        !arch_read_prologue(function, &body, &prologue))
        return;
    struct {
        uint32_t length, common_entry;
        uint64_t start, size;
    } entry = {.start = (uintptr_t)function.start, .size = function.size};
    size_t start = buffer_add(out, &entry, sizeof entry);
    add_stages(out, &prologue, &body);
    buffer_align(out, start);
    entry.length = out->bytes.count - start - sizeof entry.length;
    buffer_replace(out, start, &entry, sizeof entry);
}
