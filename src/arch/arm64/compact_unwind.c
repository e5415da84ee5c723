// The meaning of compact unwind encodings, from <mach-o/compact_unwind_encoding.h>.
#include "arch/unwind.h"
#include "macho/unwind_info.h"

enum { MODE_FRAMELESS = 0x02000000, MODE_FRAME = 0x04000000, STACK_SIZE = 0x00fff000 };

enum { X19 = 19, D8 = DWARF_FIRST_PRESERVED_FLOAT };

// Each bit stands for a pair of registers. They are pushed in this order.
static const struct {
    uint16_t bit, first;
} pairs[] = {
    {0x001, X19}, {0x002, X19 + 2}, {0x004, X19 + 4}, {0x008, X19 + 6}, {0x010, X19 + 8},
    {0x100, D8},  {0x200, D8 + 2},  {0x400, D8 + 4},  {0x800, D8 + 6},
};

static void push(struct frame_rule *rule, unsigned number) {
    frame_rule_save(rule, number, rule->saved_count + 1);
}

bool arch_expand_compact_unwind(uint32_t encoding, [[maybe_unused]] const uint8_t *function,
                                [[maybe_unused]] uint32_t size, struct frame_rule *rule) {
    rule->saved_count = 0;
    switch (encoding & UNWIND_MODE_MASK) {
    case MODE_FRAME:
        rule->cfa_register = DWARF_FP;
        rule->cfa_offset = 16;
        push(rule, DWARF_RETURN_ADDRESS);
        push(rule, DWARF_FP);
        break;
    case MODE_FRAMELESS:
        rule->cfa_register = DWARF_SP;
        rule->cfa_offset = 16 * unwind_field(encoding, STACK_SIZE);
        break;
    default:
        return false;
    }
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        if (encoding & pairs[i].bit) {
            push(rule, pairs[i].first);
            push(rule, pairs[i].first + 1);
        }
    }
    return true;
}

// One word between the two kinds of register is for pointer authentication.
enum { FIRST_FLOAT_WORD = DWARF_PC + 2 };

int arch_unwind_word(int number) {
    if (number >= DWARF_FIRST_FLOAT && number < DWARF_FIRST_FLOAT + 32)
        return number - DWARF_FIRST_FLOAT + FIRST_FLOAT_WORD;
    return number >= 0 && number <= DWARF_PC ? number : -1;
}

#define TEN(prefix) \
    prefix "0", prefix "1", prefix "2", prefix "3", prefix "4", prefix "5", prefix "6", \
        prefix "7", prefix "8", prefix "9"

const char *arch_unwind_register_name(int number) {
    static const char names[UNWIND_REGISTER_WORDS][4] = {
        TEN("x"), TEN("x1"), "x20",    "x21",     "x22",     "x23", "x24",
        "x25",    "x26",     "x27",    "x28",     "fp",      "lr",  "sp",
        "pc",     "",        TEN("d"), TEN("d1"), TEN("d2"), "d30", "d31"};
    int word = arch_unwind_word(number);
    return word < 0 ? nullptr : names[word];
}
