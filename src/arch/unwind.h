// What unwinding needs to know of a processor. Registers go by their DWARF numbers.
#pragma once

#include "unwind_registers.h"

#include <stdint.h>

// What a frame pointer points at.
struct frame_record {
    const struct frame_record *caller;
    uintptr_t return_address;
};

// How to get from a function's body to its caller. The frame's address (CFA) is the stack pointer
// at the call; each saved register lies some words below it.
struct frame_rule {
    unsigned cfa_register, cfa_offset;
    unsigned saved_count;
    struct {
        uint8_t number, words_below;
    } saved[20];
};

static inline void frame_rule_save(struct frame_rule *rule, unsigned number, unsigned words_below) {
    rule->saved[rule->saved_count].number = number;
    rule->saved[rule->saved_count++].words_below = words_below;
}

// Expands a compact encoding, unless it is invalid. It may refer to the function's instructions.
bool arch_expand_compact_unwind(uint32_t encoding, const uint8_t *function, uint32_t size,
                                struct frame_rule *rule);

// The layout of unw_context_t.
struct unwind_registers {
    uint64_t words[UNWIND_REGISTER_WORDS];
};

// Which word holds a register, or -1. The name is as unw_regname gives it, or null.
int arch_unwind_word(int number);
const char *arch_unwind_register_name(int number);

// unw_getcontext: saves the registers as they will be when it has returned 0.
int arch_save_unwind_registers(struct unwind_registers *registers);
[[noreturn]] void arch_load_unwind_registers(const struct unwind_registers *registers);

// Calls function(argument), and tells any unwinder that its own caller has `registers`.
void arch_call_as_if_from(const struct unwind_registers *registers, void (*function)(void *),
                          void *argument);
