#include "system/regex/characters.h"
#include "system/regex/regex.h"

#include <string.h>

// A byte that is not a character stands for itself.
static int read_leniently(struct text *text) {
    int character = text_read(text);
    return character == INVALID_CHARACTER ? (unsigned char)text->next[-1] : character;
}

// Whether no wildcard may match the name's next character.
static bool needs_literal(const struct text *name, const char *start, int flags) {
    bool is_path = flags & DARWIN_FNM_PATHNAME;
    if (*name->next == '.' && flags & DARWIN_FNM_PERIOD)
        return name->next == start || (is_path && name->next[-1] == '/');
    return !*name->next || (*name->next == '/' && is_path);
}

// Steps over one element of the pattern, other than a star, and one character of the name.
static bool match_one(struct text *pattern, struct text *name, const char *start, int flags) {
    bool ignore_case = flags & DARWIN_FNM_CASEFOLD, has_escapes = !(flags & DARWIN_FNM_NOESCAPE);
    bool is_wild = !needs_literal(name, start, flags);
    int wanted = read_leniently(pattern), character = read_leniently(name);
    if (wanted == '?')
        return is_wild;
    if (wanted == '[') {
        struct text bracket = *pattern;
        struct bracket_options options = {ignore_case, true, has_escapes};
        bool matches;
        if (bracket_read(&bracket, options, character, &matches) == 0) {
            *pattern = bracket;
            return is_wild && matches;
        }
    }
    if (wanted == '\\' && has_escapes)
        wanted = read_leniently(pattern);
    return character >= 0 && is_same_character(wanted, character, ignore_case, name->locale);
}

// Only the latest star ever needs to take more, so there is no recursion.
int darwin_fnmatch(const char *pattern_start, const char *start, int flags) {
    struct text pattern = {pattern_start, strchr(pattern_start, '\0'), locale_current()};
    struct text name = {start, strchr(start, '\0'), pattern.locale};
    const char *after_star = nullptr, *star_end = nullptr;
    for (;;) {
        if (!*pattern.next &&
            (!*name.next || (*name.next == '/' && flags & DARWIN_FNM_LEADING_DIR)))
            return 0;
        if (text_accept(&pattern, "*")) {
            if (*name.next == '.' && needs_literal(&name, start, flags))
                return DARWIN_FNM_NOMATCH;
            after_star = pattern.next;
            star_end = name.next;
        } else if (!match_one(&pattern, &name, start, flags)) {
            name.next = star_end;
            if (!after_star || needs_literal(&name, start, flags))
                return DARWIN_FNM_NOMATCH;
            text_read(&name);
            star_end = name.next;
            pattern.next = after_star;
        }
    }
}
