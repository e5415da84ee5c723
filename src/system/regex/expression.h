// A compiled regular expression: a program for a machine that can take both sides of a branch.
#pragma once

#include "system/regex/abi.h"
#include "system/regex/characters.h"

enum opcode {
    // Each of these consumes one character.
    OP_CHARACTER, // `value`
    OP_ANY,
    OP_BRACKET, // the one at offset `value` of the pattern
    OP_CLASS,   // a character with any of the _CTYPE_ bits in `value`
    OP_WORD_CHARACTER,

    OP_MATCH,
    OP_BACK_REFERENCE, // to group `value`
    OP_ASSERT,         // the enum assertion `value`
    OP_OPEN,           // group `value`, which contains those up to `other`
    OP_CLOSE,          // group `value`
    OP_JUMP,           // by `value` instructions
    OP_BRANCH,         // by `value` instructions or, failing that, by `other`
};

enum assertion { AT_LINE_START, AT_LINE_END, AT_WORD_START, AT_WORD_END, AT_WORD_EDGE };

// Jumps are relative, so a run of instructions can be moved or copied.
struct instruction {
    uint8_t opcode;
    bool is_negated;
    bool ignore_case;
    bool splits_lines; // REG_NEWLINE
    int value, other;
    uint64_t ascii[2]; // the ASCII characters that it consumes
};

struct expression {
    struct instruction *code;
    int length, group_count;
    bool has_back_references, has_minimal_repeats, reports_groups;
    uint64_t first_ascii[2]; // those with which a match can start
    struct text pattern;     // a copy
    struct locale locale;    // as it was at the time
};

// Fills in the code from the pattern. Returns 0 or a REG_ error.
int expression_compile(struct expression *expression, int flags);

// Works out `ascii` and `first_ascii`. False if memory runs out.
bool expression_index(struct expression *expression);

static inline bool is_in_ascii_set(const uint64_t set[2], int character) {
    return set[character / 64] >> character % 64 & 1;
}

bool instruction_takes_slowly(const struct expression *expression,
                              const struct instruction *instruction, int character);

static inline bool instruction_takes(const struct expression *expression,
                                     const struct instruction *instruction, int character) {
    if ((unsigned)character < 128)
        return is_in_ascii_set(instruction->ascii, character);
    return instruction_takes_slowly(expression, instruction, character);
}

// Where a group matched. Both are null if it did not, and `end` is while it is open.
struct span {
    const char *start, *end;
};

struct search {
    const struct expression *expression;
    struct text text;
    const char *context_start; // characters from here on count as coming before the text
    int flags;
    int span_count; // 1, or one for the whole match and each group
    struct span *spans;
};

bool assertion_holds(const struct search *search, const struct instruction *assertion,
                     const char *position);

// Carries out OP_OPEN or OP_CLOSE.
void record_group(struct span *spans, const struct instruction *instruction, const char *position);

// Of two ways to reach one place, whether POSIX prefers the one that was found later.
bool has_longer_groups(const struct search *search, const struct span *later,
                       const struct span *earlier);

// Each finds the leftmost match, and returns 0 or a REG_ error. The first takes linear time, but
// cannot follow back references.
int search_in_lockstep(struct search *search);
int search_by_backtracking(struct search *search);
