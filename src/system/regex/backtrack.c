// Tries the paths through the code one after another, which back references need.
#include "system/regex/expression.h"

#include <stdlib.h>
#include <string.h>

// A branch that was taken one way, and is yet to be taken the other.
struct choice {
    int branch;
    const char *position;
    bool is_spent;
    struct span spans[];
};

struct path {
    const struct search *search;
    struct text text;
    int at;
    struct span *spans;
    char *choices;
    size_t depth, capacity;
};

static size_t size_of_spans(const struct path *path) {
    return path->search->span_count * sizeof(struct span);
}

static struct choice *choice_at(const struct path *path, size_t depth) {
    return (void *)(path->choices + depth * (sizeof(struct choice) + size_of_spans(path)));
}

// A loop that comes round again without consuming anything would never end.
static bool is_going_in_circles(const struct path *path) {
    for (size_t depth = path->depth; depth--;) {
        const struct choice *choice = choice_at(path, depth);
        if (choice->position != path->text.next)
            break;
        if (choice->branch == path->at)
            return true;
    }
    return false;
}

static bool push_choice(struct path *path) {
    if (path->depth == path->capacity) {
        path->capacity = 2 * path->capacity + 16;
        void *grown = reallocarray(path->choices, path->capacity,
                                   sizeof(struct choice) + size_of_spans(path));
        if (!grown)
            return false;
        path->choices = grown;
    }
    struct choice *choice = choice_at(path, path->depth++);
    *choice = (struct choice){path->at, path->text.next, false};
    memcpy(choice->spans, path->spans, size_of_spans(path));
    return true;
}

// A choice stays on the stack for its second way too, so that circles through that one show.
static bool back_up(struct path *path) {
    while (path->depth && choice_at(path, path->depth - 1)->is_spent)
        path->depth--;
    if (!path->depth)
        return false;
    struct choice *choice = choice_at(path, path->depth - 1);
    choice->is_spent = true;
    path->at = choice->branch + path->search->expression->code[choice->branch].other;
    path->text.next = choice->position;
    memcpy(path->spans, choice->spans, size_of_spans(path));
    return true;
}

static bool read_group_again(struct path *path, const struct instruction *reference) {
    struct text group = path->text;
    group.next = path->spans[reference->value].start;
    group.end = path->spans[reference->value].end;
    if (!group.end)
        return false;
    while (group.next < group.end)
        if (!is_same_character(text_read(&group), text_read(&path->text), reference->ignore_case,
                               group.locale))
            return false;
    return true;
}

static void offer_match(struct path *path) {
    struct span *best = path->search->spans;
    path->spans->end = path->text.next;
    if (!best->start || has_longer_groups(path->search, path->spans, best))
        memcpy(best, path->spans, size_of_spans(path));
}

// Carries out any instruction but a branch. False if the path ends there.
static bool step(struct path *path, const struct instruction *instruction) {
    path->at += instruction->opcode == OP_JUMP ? instruction->value : 1;
    switch (instruction->opcode) {
    case OP_MATCH:
        offer_match(path);
        return false;
    case OP_BACK_REFERENCE:
        return read_group_again(path, instruction);
    case OP_ASSERT:
        return assertion_holds(path->search, instruction, path->text.next);
    case OP_OPEN:
    case OP_CLOSE:
        record_group(path->spans, instruction, path->text.next);
        return true;
    case OP_JUMP:
        return true;
    default:
        return instruction_takes(path->search->expression, instruction, text_read(&path->text));
    }
}

static int try_every_path(struct path *path, const char *start) {
    const struct expression *expression = path->search->expression;
    const struct span *best = path->search->spans;
    memset(path->spans, 0, size_of_spans(path));
    path->spans->start = path->text.next = start;
    path->at = 0;
    while (!best->start || (!expression->has_minimal_repeats && best->end < path->text.end)) {
        const struct instruction *instruction = &expression->code[path->at];
        if (instruction->opcode == OP_BRANCH && !is_going_in_circles(path)) {
            if (!push_choice(path))
                return DARWIN_REG_ESPACE;
            path->at += instruction->value;
        } else if ((instruction->opcode == OP_BRANCH || !step(path, instruction)) &&
                   !back_up(path)) {
            break;
        }
    }
    return best->start ? 0 : DARWIN_REG_NOMATCH;
}

int search_by_backtracking(struct search *search) {
    struct path path = {search, search->text};
    path.spans = malloc(size_of_spans(&path));
    int result = path.spans ? DARWIN_REG_NOMATCH : DARWIN_REG_ESPACE;
    struct text rest = search->text;
    for (int skipped = 0; result == DARWIN_REG_NOMATCH && skipped != END_OF_TEXT;
         skipped = text_read(&rest))
        result =
            skipped == INVALID_CHARACTER ? DARWIN_REG_ILLSEQ : try_every_path(&path, rest.next);
    free(path.choices);
    free(path.spans);
    return result;
}
