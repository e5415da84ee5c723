// Follows every path through the code at once, a character at a time: Thompson's method, with
// Pike's way of tracking groups. At most one thread stands at each instruction.
#include "system/regex/expression.h"

#include <stdlib.h>
#include <string.h>

// The threads at one position in the text.
struct threads {
    const char *position;
    int count;
    int *waiting;         // for a character, or at the match; in order of preference
    const char **visited; // for each instruction, the position when a thread last reached it
    struct span *spans;   // for each instruction
};

// A path still to follow, from an instruction that a thread has reached.
struct step {
    int from, to;
};

struct machine {
    const struct search *search;
    struct step *pending;
    size_t capacity;
    struct span *scratch;
    bool is_out_of_memory;
};

static struct span *spans_at(const struct machine *machine, const struct threads *threads, int at) {
    return threads->spans + (size_t)at * machine->search->span_count;
}

static void copy_spans(const struct machine *machine, struct span *to, const struct span *from) {
    if (machine->search->span_count == 1)
        *to = *from;
    else
        memcpy(to, from, machine->search->span_count * sizeof *to);
}

// Puts a thread at an instruction, unless a better one is there.
static bool occupy(struct machine *machine, struct threads *threads, int at,
                   const struct span *spans) {
    const struct search *search = machine->search;
    struct span *held = spans_at(machine, threads, at);
    if (threads->visited[at] != threads->position) {
        threads->visited[at] = threads->position;
        if (search->expression->code[at].opcode <= OP_MATCH)
            threads->waiting[threads->count++] = at;
    } else if (search->span_count == 1 || !has_longer_groups(search, spans, held)) {
        return false;
    }
    copy_spans(machine, held, spans);
    return true;
}

static bool put_off(struct machine *machine, size_t depth, struct step step) {
    if (depth == machine->capacity) {
        void *grown = reallocarray(machine->pending, 2 * depth + 16, sizeof step);
        if (!grown) {
            machine->is_out_of_memory = true;
            return false;
        }
        machine->pending = grown;
        machine->capacity = 2 * depth + 16;
    }
    machine->pending[depth] = step;
    return true;
}

// Adds a thread, and all that it leads to without consuming a character.
static void add_thread(struct machine *machine, struct threads *threads, int at,
                       const struct span *spans) {
    const struct search *search = machine->search;
    for (size_t depth = 0;;) {
        const struct instruction *instruction = &search->expression->code[at];
        int opcode = instruction->opcode;
        if (!occupy(machine, threads, at, spans) || opcode <= OP_MATCH ||
            (opcode == OP_ASSERT && !assertion_holds(search, instruction, threads->position))) {
            if (!depth--)
                return;
            spans = spans_at(machine, threads, machine->pending[depth].from);
            at = machine->pending[depth].to;
            continue;
        }
        if (opcode == OP_BRANCH) {
            depth += put_off(machine, depth, (struct step){at, at + instruction->other});
        } else if ((opcode == OP_OPEN || opcode == OP_CLOSE) && search->span_count > 1) {
            copy_spans(machine, machine->scratch, spans_at(machine, threads, at));
            record_group(machine->scratch, instruction, threads->position);
            spans = machine->scratch;
        }
        at += opcode >= OP_JUMP ? instruction->value : 1;
    }
}

// Threads are in order of where they started, so those after a match can only start later.
static void advance(struct machine *machine, const struct threads *now, int character,
                    struct threads *next) {
    const struct expression *expression = machine->search->expression;
    struct span *best = machine->search->spans;
    for (int i = 0; i < now->count; i++) {
        int at = now->waiting[i];
        const struct span *spans = spans_at(machine, now, at);
        if (best->start && spans->start > best->start)
            return;
        if (expression->code[at].opcode == OP_MATCH) {
            copy_spans(machine, best, spans);
            best->end = now->position;
            if (expression->has_minimal_repeats)
                return;
        } else if (instruction_takes(expression, &expression->code[at], character)) {
            add_thread(machine, next, at + 1, spans);
        }
    }
}

static void skip_to_candidate(const struct expression *expression, struct text *text) {
    while (!text->is_wide && text->next < text->end && *text->next >= 0 &&
           !is_in_ascii_set(expression->first_ascii, *text->next))
        text->next++;
}

static int run(struct machine *machine, struct threads *now, struct threads *next) {
    const struct search *search = machine->search;
    struct text text = search->text;
    for (;;) {
        bool has_match = search->spans->start;
        if (!now->count && has_match)
            return 0;
        if (!now->count)
            skip_to_candidate(search->expression, &text);
        now->position = text.next;
        if (!has_match) {
            memset(machine->scratch, 0, search->span_count * sizeof *machine->scratch);
            machine->scratch->start = text.next;
            add_thread(machine, now, 0, machine->scratch);
        }
        int character = text_read(&text);
        next->position = text.next;
        next->count = 0;
        advance(machine, now, character, next);
        if (character < 0 && search->spans->start)
            return 0;
        if (character < 0)
            return character == END_OF_TEXT ? DARWIN_REG_NOMATCH : DARWIN_REG_ILLSEQ;
        struct threads *spent = now;
        now = next;
        next = spent;
    }
}

int search_in_lockstep(struct search *search) {
    size_t length = search->expression->length, span_total = length * search->span_count;
    struct span *spans = reallocarray(nullptr, 2 * span_total + search->span_count, sizeof *spans);
    const char **visited = calloc(2 * length, sizeof *visited);
    int *waiting = malloc(2 * length * sizeof *waiting);
    struct machine machine = {search, .is_out_of_memory = !spans || !visited || !waiting};
    int result = 0;
    if (!machine.is_out_of_memory) {
        machine.scratch = spans + 2 * span_total;
        struct threads now = {nullptr, 0, waiting, visited, spans};
        struct threads next = {nullptr, 0, waiting + length, visited + length, spans + span_total};
        result = run(&machine, &now, &next);
    }
    free(machine.pending);
    free(waiting);
    free(visited);
    free(spans);
    return machine.is_out_of_memory ? DARWIN_REG_ESPACE : result;
}
