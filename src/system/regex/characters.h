// Characters, and the bracket expressions that regular expressions and fnmatch share.
#pragma once

#include "system/locale/locale.h"

enum { END_OF_TEXT = -1, INVALID_CHARACTER = -2 };

// A run of multibyte or wide characters.
struct text {
    const char *next, *end;
    struct locale *locale;
    bool is_wide;
};

int text_read_slowly(struct text *text);

// Steps over one character. A byte that begins none is INVALID_CHARACTER.
static inline int text_read(struct text *text) {
    if (text->next < text->end && !text->is_wide && *text->next >= 0)
        return *text->next++;
    return text_read_slowly(text);
}

static inline int text_peek(struct text text) { return text_read(&text); }

// The character that ends at `next`, given that the text starts at or before `start`.
int text_previous(struct text text, const char *start);

// Steps over these ASCII characters, if they come next.
bool text_accept(struct text *text, const char *expected);

bool is_in_class(int character, uint32_t class_bits, struct locale *locale);
bool is_same_character(int one, int other, bool ignore_case, struct locale *locale);

struct bracket_options {
    bool ignore_case;
    bool is_shell;    // `!` negates as well
    bool has_escapes; // a backslash quotes
};

// Reads a bracket expression, from just after its `[`, and finds whether it holds a character.
// Returns 0 or a REG_ error, which does not depend on the character.
int bracket_read(struct text *pattern, struct bracket_options options, int character,
                 bool *matches);
