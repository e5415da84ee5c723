// The meaning of compact unwind encodings, from <mach-o/compact_unwind_encoding.h>.
#include "arch/unwind.h"
#include "macho/unwind_info.h"

enum {
    MODE_FRAME = 0x01000000,
    FRAME_REGISTERS = 0x00007fff,
    FRAME_OFFSET = 0x00ff0000,

    MODE_SMALL_STACK = 0x02000000,
    MODE_LARGE_STACK = 0x03000000,
    STACK_SIZE = 0x00ff0000,
    STACK_ADJUST = 0x0000e000,
    STACK_REGISTER_COUNT = 0x00001c00,
    STACK_REGISTER_ORDER = 0x000003ff,
};

// rbx, r12 to r15 and rbp, which an encoding numbers from 1.
enum { SAVABLE_COUNT = 6 };
static const uint8_t savable[SAVABLE_COUNT] = {3, 12, 13, 14, 15, DWARF_FP};

// Up to five registers lie in a row, which starts some words below %rbp.
static bool expand_frame(uint32_t encoding, struct frame_rule *rule) {
    rule->cfa_register = DWARF_FP;
    rule->cfa_offset = 16;
    frame_rule_save(rule, DWARF_FP, 2);
    unsigned words_below = 2 + unwind_field(encoding, FRAME_OFFSET);
    for (unsigned row = encoding & FRAME_REGISTERS; row; row >>= 3, words_below--) {
        unsigned choice = row & 7;
        if (choice >= SAVABLE_COUNT)
            return false;
        if (choice)
            frame_rule_save(rule, savable[choice - 1], words_below);
    }
    return true;
}

// The pushed registers, lowest first, are the digits of one number: each says which to take of
// those not taken yet, so the first is in base 6, the next in base 5, and so on.
static bool expand_pushes(uint32_t encoding, struct frame_rule *rule) {
    unsigned count = unwind_field(encoding, STACK_REGISTER_COUNT);
    if (count > SAVABLE_COUNT)
        return false;
    unsigned order = encoding & STACK_REGISTER_ORDER, digits[SAVABLE_COUNT];
    for (unsigned i = count; i-- > 0;) {
        digits[i] = order % (SAVABLE_COUNT - i);
        order /= SAVABLE_COUNT - i;
    }
    uint8_t left[SAVABLE_COUNT];
    memcpy(left, savable, sizeof left);
    for (unsigned i = 0; i < count; i++) {
        frame_rule_save(rule, left[digits[i]], 1 + count - i);
        memmove(&left[digits[i]], &left[digits[i] + 1], SAVABLE_COUNT - 1 - digits[i]);
    }
    return order == 0;
}

bool arch_expand_compact_unwind(uint32_t encoding, const uint8_t *function, uint32_t size,
                                struct frame_rule *rule) {
    rule->saved_count = 0;
    rule->cfa_register = DWARF_SP;
    frame_rule_save(rule, DWARF_RETURN_ADDRESS, 1);
    unsigned stack_size = unwind_field(encoding, STACK_SIZE);
    switch (encoding & UNWIND_MODE_MASK) {
    case MODE_FRAME:
        return expand_frame(encoding, rule);
    case MODE_SMALL_STACK:
        rule->cfa_offset = 8 * stack_size;
        return expand_pushes(encoding, rule);
    case MODE_LARGE_STACK: {
        // The field only says where the operand of the function's `sub $N, %rsp` is.
        struct reader operand = reader_at((struct bytes){function, size}, stack_size);
        rule->cfa_offset = read_integer(&operand, 4) + 8 * unwind_field(encoding, STACK_ADJUST);
        return !operand.overrun && expand_pushes(encoding, rule);
    }
    default:
        return false;
    }
}

// In DWARF's order.
static const struct {
    char name[4];
    uint8_t word;
} registers[] = {
    {"rax", 0},  {"rdx", 3},  {"rcx", 2},  {"rbx", 1},  {"rsi", 5},  {"rdi", 4},
    {"rbp", 6},  {"rsp", 7},  {"r8", 8},   {"r9", 9},   {"r10", 10}, {"r11", 11},
    {"r12", 12}, {"r13", 13}, {"r14", 14}, {"r15", 15}, {"rip", 16},
};

int arch_unwind_word(int number) {
    return (unsigned)number <= DWARF_PC ? registers[number].word : -1;
}

// The vector registers have names, though no call preserves them and no context holds them.
const char *arch_unwind_register_name(int number) {
    static const char vectors[16][6] = {"xmm0",  "xmm1",  "xmm2",  "xmm3", "xmm4",  "xmm5",
                                        "xmm6",  "xmm7",  "xmm8",  "xmm9", "xmm10", "xmm11",
                                        "xmm12", "xmm13", "xmm14", "xmm15"};
    unsigned vector = (unsigned)number - DWARF_FIRST_FLOAT;
    if (vector < sizeof vectors / sizeof *vectors)
        return vectors[vector];
    return arch_unwind_word(number) < 0 ? nullptr : registers[number].name;
}
