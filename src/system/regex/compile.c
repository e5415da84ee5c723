// Parses the syntax that Darwin's re_format(7) describes, and emits code as it goes.
#include "system/regex/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { UNBOUNDED = -1, MAX_INSTRUCTIONS = 1 << 20, MAX_DEPTH = 256 };

struct parser {
    struct expression *expression;
    struct text pattern;
    int flags;
    int capacity, depth;
    bool is_quoting; // between \Q and \E
    int error;       // the first
};

struct repetition {
    int least, most;
    bool is_minimal;
};

static void fail(struct parser *parser, int error) {
    if (!parser->error)
        parser->error = error;
}

static bool is_extended(const struct parser *parser) { return parser->flags & DARWIN_REG_EXTENDED; }
static bool is_enhanced(const struct parser *parser) { return parser->flags & DARWIN_REG_ENHANCED; }
static int here(const struct parser *parser) { return parser->expression->length; }

// A basic expression has a backslash before these operators, and some only if it is enhanced.
static bool accept_operator(struct parser *parser, char symbol) {
    if (is_extended(parser))
        return text_accept(&parser->pattern, (char[]){symbol, '\0'});
    return (is_enhanced(parser) || !strchr("+?|", symbol)) &&
           text_accept(&parser->pattern, (char[]){'\\', symbol, '\0'});
}

static bool is_at_branch_end(struct parser ahead) {
    if (text_peek(ahead.pattern) == END_OF_TEXT)
        return true;
    bool can_close = ahead.depth || !is_extended(&ahead);
    return !ahead.is_quoting &&
           (accept_operator(&ahead, '|') || (can_close && accept_operator(&ahead, ')')));
}

static bool make_room(struct parser *parser, int count) {
    struct expression *expression = parser->expression;
    int needed = expression->length + count;
    if (needed > parser->capacity && !parser->error) {
        void *code = needed > MAX_INSTRUCTIONS
                         ? nullptr
                         : realloc(expression->code, sizeof *expression->code * 2 * needed);
        if (!code) {
            fail(parser, DARWIN_REG_ESPACE);
            return false;
        }
        expression->code = code;
        parser->capacity = 2 * needed;
    }
    return !parser->error;
}

static void insert(struct parser *parser, int at, struct instruction instruction) {
    if (!make_room(parser, 1))
        return;
    struct instruction *place = parser->expression->code + at;
    memmove(place + 1, place, (parser->expression->length++ - at) * sizeof *place);
    *place = instruction;
    place->ignore_case = parser->flags & DARWIN_REG_ICASE;
    place->splits_lines = parser->flags & DARWIN_REG_NEWLINE;
}

static void emit(struct parser *parser, enum opcode opcode, int value) {
    insert(parser, here(parser), (struct instruction){opcode, .value = value});
}

static struct instruction branch(int more, int fewer, bool is_minimal) {
    return (struct instruction){OP_BRANCH, .value = is_minimal ? fewer : more,
                                .other = is_minimal ? more : fewer};
}

// Repeats the code from `start` on by writing it out. A star is an optional plus, which lets a
// group match the empty string once.
static void repeat(struct parser *parser, int start, struct repetition times) {
    int size = here(parser) - start;
    int copies = times.most == UNBOUNDED ? times.least + !times.least : times.most;
    struct expression *expression = parser->expression;
    if (!make_room(parser, copies * size))
        return;
    for (int copy = 1; copy < copies; copy++)
        memcpy(expression->code + start + copy * size, expression->code + start,
               size * sizeof *expression->code);
    expression->length = start + copies * size;
    if (times.most == UNBOUNDED)
        insert(parser, here(parser), branch(-size, 1, times.is_minimal));
    for (int copy = copies - 1; copy >= times.least; copy--) {
        int at = start + copy * size;
        insert(parser, at, branch(1, here(parser) + 1 - at, times.is_minimal));
    }
    expression->has_minimal_repeats |= times.is_minimal;
}

static bool is_digit(int character) { return character >= '0' && character <= '9'; }

static int parse_count(struct parser *parser) {
    if (!is_digit(text_peek(parser->pattern)))
        return UNBOUNDED;
    int count = 0;
    while (is_digit(text_peek(parser->pattern)) && count <= DARWIN_RE_DUP_MAX)
        count = count * 10 + text_read(&parser->pattern) - '0';
    if (count > DARWIN_RE_DUP_MAX)
        fail(parser, DARWIN_REG_BADBR);
    return count;
}

// In an extended expression, a brace that no digit follows is an ordinary character.
static bool parse_bound(struct parser *parser, struct repetition *times) {
    struct parser ahead = *parser;
    if (!accept_operator(&ahead, '{') ||
        (is_extended(parser) && !is_digit(text_peek(ahead.pattern))))
        return false;
    parser->pattern = ahead.pattern;
    times->least = times->most = parse_count(parser);
    if (text_accept(&parser->pattern, ","))
        times->most = parse_count(parser);
    if (text_peek(parser->pattern) == END_OF_TEXT)
        fail(parser, DARWIN_REG_EBRACE);
    if (!accept_operator(parser, '}') || times->least == UNBOUNDED ||
        (times->most != UNBOUNDED && times->most < times->least))
        fail(parser, DARWIN_REG_BADBR);
    return true;
}

static bool parse_repetition(struct parser *parser, struct repetition *times) {
    if (text_accept(&parser->pattern, "*"))
        *times = (struct repetition){0, UNBOUNDED};
    else if (accept_operator(parser, '+'))
        *times = (struct repetition){1, UNBOUNDED};
    else if (accept_operator(parser, '?'))
        *times = (struct repetition){0, 1};
    else if (!parse_bound(parser, times))
        return false;
    bool is_flipped = is_extended(parser) && is_enhanced(parser) && accept_operator(parser, '?');
    times->is_minimal = is_flipped != (bool)(parser->flags & DARWIN_REG_MINIMAL);
    return true;
}

static void emit_literal(struct parser *parser, int character) {
    if (character < 0)
        fail(parser, character == END_OF_TEXT ? DARWIN_REG_EESCAPE : DARWIN_REG_ILLSEQ);
    emit(parser, OP_CHARACTER, character);
}

// \xHH or \x{H...}
static int parse_hexadecimal(struct parser *parser) {
    bool is_braced = text_accept(&parser->pattern, "{");
    int value = 0;
    for (int digits = is_braced ? 7 : 2; digits; digits--) {
        int digit = text_peek(parser->pattern);
        if ((unsigned)digit >= 128 || !isxdigit(digit))
            break;
        text_read(&parser->pattern);
        value = value * 16 + (is_digit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
    }
    if (is_braced && !text_accept(&parser->pattern, "}"))
        fail(parser, DARWIN_REG_EBRACE);
    return value;
}

static const struct shortcut {
    char letter;
    uint8_t opcode;
    bool is_negated;
    int value;
} shortcuts[] = {
    {'<', OP_ASSERT, false, AT_WORD_START},
    {'>', OP_ASSERT, false, AT_WORD_END},
    {'b', OP_ASSERT, false, AT_WORD_EDGE},
    {'B', OP_ASSERT, true, AT_WORD_EDGE},
    {'d', OP_CLASS, false, DARWIN__CTYPE_D},
    {'D', OP_CLASS, true, DARWIN__CTYPE_D},
    {'s', OP_CLASS, false, DARWIN__CTYPE_S},
    {'S', OP_CLASS, true, DARWIN__CTYPE_S},
    {'w', OP_WORD_CHARACTER, false},
    {'W', OP_WORD_CHARACTER, true},
    {'a', OP_CHARACTER, false, '\a'},
    {'e', OP_CHARACTER, false, '\033'},
    {'f', OP_CHARACTER, false, '\f'},
    {'n', OP_CHARACTER, false, '\n'},
    {'r', OP_CHARACTER, false, '\r'},
    {'t', OP_CHARACTER, false, '\t'},
    {},
};

static void parse_escape(struct parser *parser) {
    int letter = text_read(&parser->pattern);
    const struct shortcut *shortcut = shortcuts;
    while (shortcut->letter && shortcut->letter != letter)
        shortcut++;
    if (letter >= '1' && letter <= '9' && (is_enhanced(parser) || !is_extended(parser))) {
        if (letter - '0' > parser->expression->group_count)
            fail(parser, DARWIN_REG_ESUBREG);
        parser->expression->has_back_references = true;
        emit(parser, OP_BACK_REFERENCE, letter - '0');
    } else if (is_enhanced(parser) && shortcut->letter) {
        insert(
            parser, here(parser),
            (struct instruction){shortcut->opcode, shortcut->is_negated, .value = shortcut->value});
    } else if (is_enhanced(parser) && letter == 'Q') {
        parser->is_quoting = !text_accept(&parser->pattern, "\\E");
    } else {
        emit_literal(parser,
                     is_enhanced(parser) && letter == 'x' ? parse_hexadecimal(parser) : letter);
    }
}

static void parse_bracket(struct parser *parser) {
    if (text_accept(&parser->pattern, "[:<:]]")) {
        emit(parser, OP_ASSERT, AT_WORD_START);
    } else if (text_accept(&parser->pattern, "[:>:]]")) {
        emit(parser, OP_ASSERT, AT_WORD_END);
    } else {
        emit(parser, OP_BRACKET, parser->pattern.next - parser->expression->pattern.next);
        fail(parser, bracket_read(&parser->pattern, (struct bracket_options){}, 0, &(bool){}));
    }
}

static void parse_alternatives(struct parser *parser);

static void parse_group_body(struct parser *parser) {
    if (accept_operator(parser, ')'))
        return;
    if (++parser->depth > MAX_DEPTH)
        fail(parser, DARWIN_REG_ESPACE);
    if (text_peek(parser->pattern) == END_OF_TEXT)
        fail(parser, DARWIN_REG_EPAREN);
    int outer_flags = parser->flags;
    parse_alternatives(parser);
    parser->flags = outer_flags;
    parser->depth--;
    if (!accept_operator(parser, ')'))
        fail(parser, DARWIN_REG_EPAREN);
}

// After `(?`: a comment, options for the rest of the enclosing group, or a group with no number.
static void parse_options(struct parser *parser) {
    static const char letters[] = "inU";
    static const int options[] = {DARWIN_REG_ICASE, DARWIN_REG_NEWLINE, DARWIN_REG_MINIMAL};
    bool is_comment = text_accept(&parser->pattern, "#"), turns_off = false;
    int outer_flags = parser->flags;
    for (int next; !parser->error && (next = text_read(&parser->pattern)) != ')';) {
        const char *known = next > 0 && next < 128 ? strchr(letters, next) : nullptr;
        if (is_comment && next != END_OF_TEXT)
            continue;
        if (next == ':') {
            parse_group_body(parser);
            parser->flags = outer_flags;
            return;
        }
        if (next == '-')
            turns_off = true;
        else if (!known)
            fail(parser, DARWIN_REG_BADPAT);
        else if (turns_off)
            parser->flags &= ~options[known - letters];
        else
            parser->flags |= options[known - letters];
    }
}

static void parse_group(struct parser *parser) {
    if (is_extended(parser) && is_enhanced(parser) && text_accept(&parser->pattern, "?")) {
        parse_options(parser);
        return;
    }
    int start = here(parser), number = ++parser->expression->group_count;
    parse_group_body(parser);
    int last_inner = parser->expression->group_count;
    insert(parser, start, (struct instruction){OP_OPEN, .value = number, .other = last_inner});
    emit(parser, OP_CLOSE, number);
}

// Returns whether a repetition may follow. In a basic expression, the anchors are special only at
// the ends of a branch, and a star is not where it has nothing to repeat.
static bool parse_atom(struct parser *parser, bool is_first) {
    if (parser->is_quoting) {
        emit_literal(parser, text_read(&parser->pattern));
        parser->is_quoting = !text_accept(&parser->pattern, "\\E");
        return !parser->is_quoting;
    }
    if (accept_operator(parser, '(')) {
        parse_group(parser);
        return true;
    }
    bool is_plain_star = !is_extended(parser) && text_peek(parser->pattern) == '*';
    if (!is_plain_star && parse_repetition(parser, &(struct repetition){}))
        fail(parser, DARWIN_REG_BADRPT);
    int character = text_read(&parser->pattern);
    if (character == '^' && (is_extended(parser) || is_first)) {
        emit(parser, OP_ASSERT, AT_LINE_START);
        return false;
    }
    if (character == '$' && (is_extended(parser) || is_at_branch_end(*parser)))
        emit(parser, OP_ASSERT, AT_LINE_END);
    else if (character == '.')
        emit(parser, OP_ANY, 0);
    else if (character == '[')
        parse_bracket(parser);
    else if (character == '\\')
        parse_escape(parser);
    else
        emit_literal(parser, character);
    return !parser->is_quoting;
}

static void parse_branch(struct parser *parser) {
    if (is_at_branch_end(*parser))
        fail(parser, DARWIN_REG_EMPTY);
    for (bool is_first = true; !parser->error && !is_at_branch_end(*parser); is_first = false) {
        int start = here(parser);
        struct repetition times;
        if (!parse_atom(parser, is_first) || !parse_repetition(parser, &times))
            continue;
        repeat(parser, start, times);
        if (parse_repetition(parser, &times))
            fail(parser, DARWIN_REG_BADRPT);
    }
}

// Until the end is known, each branch's closing jump holds the place of the one before.
static void parse_alternatives(struct parser *parser) {
    int start = here(parser), last_jump = -1;
    for (parse_branch(parser); !parser->error && accept_operator(parser, '|');
         parse_branch(parser)) {
        insert(parser, start, branch(1, here(parser) + 2 - start, false));
        emit(parser, OP_JUMP, last_jump);
        start = here(parser);
        last_jump = start - 1;
    }
    while (!parser->error && last_jump >= 0) {
        struct instruction *jump = &parser->expression->code[last_jump];
        int previous = jump->value;
        jump->value = here(parser) - last_jump;
        last_jump = previous;
    }
}

int expression_compile(struct expression *expression, int flags) {
    struct parser parser = {expression, expression->pattern, flags};
    if (flags & DARWIN_REG_NOSPEC) {
        while (!parser.error && text_peek(parser.pattern) != END_OF_TEXT)
            emit_literal(&parser, text_read(&parser.pattern));
    } else {
        parse_alternatives(&parser);
    }
    if (text_peek(parser.pattern) != END_OF_TEXT)
        fail(&parser, DARWIN_REG_EPAREN);
    emit(&parser, OP_MATCH, 0);
    return parser.error;
}
