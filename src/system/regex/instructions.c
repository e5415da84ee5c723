// What each instruction means, for both kinds of search.
#include "system/regex/expression.h"

#include <stdlib.h>
#include <string.h>

static bool is_word_character(int character, struct locale *locale) {
    return character == '_' || is_in_class(character, DARWIN__CTYPE_A | DARWIN__CTYPE_D, locale);
}

static bool is_in_bracket(const struct expression *expression, const struct instruction *bracket,
                          int character) {
    struct text pattern = expression->pattern;
    pattern.next += bracket->value;
    if (character == '\n' && bracket->splits_lines && text_peek(pattern) == '^')
        return false;
    bool matches = false;
    bracket_read(&pattern, (struct bracket_options){bracket->ignore_case}, character, &matches);
    return matches;
}

bool instruction_takes_slowly(const struct expression *expression,
                              const struct instruction *instruction, int character) {
    struct locale *locale = expression->pattern.locale;
    if (character < 0)
        return false;
    switch (instruction->opcode) {
    case OP_CHARACTER:
        return is_same_character(instruction->value, character, instruction->ignore_case, locale);
    case OP_ANY:
        return character != '\n' || !instruction->splits_lines;
    case OP_BRACKET:
        return is_in_bracket(expression, instruction, character);
    case OP_CLASS:
        return is_in_class(character, instruction->value, locale) != instruction->is_negated;
    case OP_WORD_CHARACTER:
        return is_word_character(character, locale) != instruction->is_negated;
    default:
        return false;
    }
}

// Only a loop jumps backwards, and to code that was reached already, so one pass finds it all.
static bool find_first_characters(struct expression *expression) {
    bool *is_reached = calloc(expression->length + 1, sizeof *is_reached);
    if (!is_reached)
        return false;
    is_reached[0] = true;
    for (int at = 0; at < expression->length; at++) {
        const struct instruction *instruction = &expression->code[at];
        int opcode = instruction->opcode;
        if (!is_reached[at])
            continue;
        bool takes_anything = opcode == OP_MATCH || opcode == OP_BACK_REFERENCE;
        for (int half = 0; half < 2; half++)
            expression->first_ascii[half] |= takes_anything ? UINT64_MAX : instruction->ascii[half];
        if (opcode == OP_BRANCH)
            is_reached[at + instruction->other] = true;
        if (opcode > OP_MATCH)
            is_reached[at + (opcode >= OP_JUMP ? instruction->value : 1)] = true;
    }
    free(is_reached);
    return true;
}

static void index_instruction(const struct expression *expression,
                              struct instruction *instruction) {
    bool is_exact = instruction->opcode == OP_CHARACTER && !instruction->ignore_case;
    int first = is_exact ? instruction->value : 0, last = is_exact ? first : 127;
    for (int character = first; character <= last && character < 128; character++)
        if (instruction_takes_slowly(expression, instruction, character))
            instruction->ascii[character / 64] |= UINT64_C(1) << character % 64;
}

bool expression_index(struct expression *expression) {
    for (int at = 0; at < expression->length; at++)
        if (expression->code[at].opcode < OP_MATCH)
            index_instruction(expression, &expression->code[at]);
    return find_first_characters(expression);
}

bool assertion_holds(const struct search *search, const struct instruction *assertion,
                     const char *position) {
    struct text text = search->text;
    text.next = position;
    int before = text_previous(text, search->context_start), after = text_peek(text);
    if (assertion->value == AT_LINE_START || assertion->value == AT_LINE_END) {
        bool is_start = assertion->value == AT_LINE_START;
        int outside = is_start ? before : after;
        if (outside == END_OF_TEXT)
            return !(search->flags & (is_start ? DARWIN_REG_NOTBOL : DARWIN_REG_NOTEOL));
        return outside == '\n' && assertion->splits_lines;
    }
    bool word_before = is_word_character(before, text.locale);
    bool word_after = is_word_character(after, text.locale);
    if (assertion->value == AT_WORD_EDGE)
        return (word_before != word_after) != assertion->is_negated;
    return word_before != word_after && word_after == (assertion->value == AT_WORD_START);
}

// A group reports its last repetition, so the groups within it forget the earlier ones.
void record_group(struct span *spans, const struct instruction *instruction, const char *position) {
    struct span *group = &spans[instruction->value];
    if (instruction->opcode == OP_OPEN) {
        memset(group, 0, (instruction->other - instruction->value + 1) * sizeof *group);
        group->start = position;
    } else {
        group->end = position;
    }
}

bool has_longer_groups(const struct search *search, const struct span *later,
                       const struct span *earlier) {
    for (int i = 0; i < search->span_count && later[i].start == earlier[i].start; i++)
        if (later[i].end != earlier[i].end)
            return !search->expression->has_minimal_repeats && earlier[i].end &&
                   later[i].end > earlier[i].end;
    return false;
}
