#include "system/regex/regex.h"

#include "system/core/translate.h"
#include "system/regex/expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { COMPILED = 0x52656778, NARROW = 1, WIDE = sizeof(wchar_t) };

void darwin_regfree(struct darwin_regex_t *regex) {
    if (regex->re_magic != COMPILED)
        return;
    free(regex->re_g->code);
    free(regex->re_g);
    regex->re_magic = 0;
}

// `unit` is the size of a character of the pattern.
static int compile(struct darwin_regex_t *regex, const char *pattern, size_t length, size_t unit,
                   int flags, struct locale *locale) {
    regex->re_magic = 0;
    if (flags & DARWIN_REG_NOSPEC && flags & DARWIN_REG_EXTENDED)
        return DARWIN_REG_INVARG;
    size_t size = flags & DARWIN_REG_PEND ? (size_t)(regex->re_endp - pattern) : length * unit;
    struct expression *expression = size > INT32_MAX ? NULL : calloc(1, sizeof *expression + size);
    if (!expression)
        return size > INT32_MAX ? DARWIN_REG_INVARG : DARWIN_REG_ESPACE;
    char *copy = memcpy(expression + 1, pattern, size);
    expression->locale = *locale_of(locale);
    expression->pattern = (struct text){copy, copy + size, &expression->locale, unit == WIDE};
    expression->reports_groups = !(flags & DARWIN_REG_NOSUB);
    regex->re_g = expression;
    regex->re_magic = COMPILED;

    int error = expression_compile(expression, flags);
    if (!error && !expression_index(expression))
        error = DARWIN_REG_ESPACE;
    regex->re_nsub = expression->group_count;
    if (error)
        darwin_regfree(regex);
    return error;
}

int darwin_regncomp_l(struct darwin_regex_t *regex, const char *pattern, size_t length, int flags,
                      struct locale *locale) {
    return compile(regex, pattern, length, NARROW, flags & ~DARWIN_REG_PEND, locale);
}

int darwin_regncomp(struct darwin_regex_t *regex, const char *pattern, size_t length, int flags) {
    return darwin_regncomp_l(regex, pattern, length, flags, locale_current());
}

int darwin_regwncomp_l(struct darwin_regex_t *regex, const void *pattern, size_t length, int flags,
                       struct locale *locale) {
    return compile(regex, pattern, length, WIDE, flags & ~DARWIN_REG_PEND, locale);
}

int darwin_regwncomp(struct darwin_regex_t *regex, const void *pattern, size_t length, int flags) {
    return darwin_regwncomp_l(regex, pattern, length, flags, locale_current());
}

int darwin_regcomp_l(struct darwin_regex_t *regex, const char *pattern, int flags,
                     struct locale *locale) {
    return compile(regex, pattern, flags & DARWIN_REG_PEND ? 0 : strlen(pattern), NARROW, flags,
                   locale);
}

int darwin_regcomp(struct darwin_regex_t *regex, const char *pattern, int flags) {
    return darwin_regcomp_l(regex, pattern, flags, locale_current());
}

int darwin_regwcomp_l(struct darwin_regex_t *regex, const void *pattern, int flags,
                      struct locale *locale) {
    return compile(regex, pattern, flags & DARWIN_REG_PEND ? 0 : wcslen(pattern), WIDE, flags,
                   locale);
}

int darwin_regwcomp(struct darwin_regex_t *regex, const void *pattern, int flags) {
    return darwin_regwcomp_l(regex, pattern, flags, locale_current());
}

// Tracking groups is slow, so it waits until it is known where the match starts.
static int find_match(struct search *search, bool wants_groups) {
    int all_spans = search->expression->group_count + 1;
    if (search->expression->has_back_references) {
        search->span_count = all_spans;
        return search_by_backtracking(search);
    }
    search->span_count = 1;
    int error = search_in_lockstep(search);
    if (error || !wants_groups || all_spans == 1)
        return error;
    search->span_count = all_spans;
    search->text.next = search->spans->start;
    *search->spans = (struct span){0};
    return search_in_lockstep(search);
}

static int execute(const struct darwin_regex_t *regex, const char *text, size_t length, size_t unit,
                   size_t match_count, struct darwin_regmatch_t *matches, int flags) {
    if (regex->re_magic != COMPILED)
        return DARWIN_REG_BADPAT;
    struct expression *expression = regex->re_g;
    struct darwin_regmatch_t range = {0, length};
    if (flags & DARWIN_REG_STARTEND && matches)
        range = *matches;
    if (range.rm_so < 0 || range.rm_eo < range.rm_so)
        return DARWIN_REG_INVARG;
    struct text rest = {text + range.rm_so * unit, text + range.rm_eo * unit, &expression->locale,
                        unit == WIDE};
    struct search search = {expression, rest, flags & DARWIN_REG_NOTBOL ? text : rest.next, flags};
    search.spans = calloc(expression->group_count + 1, sizeof *search.spans);
    if (!search.spans)
        return DARWIN_REG_ESPACE;

    if (!expression->reports_groups)
        match_count = 0;
    int error = find_match(&search, match_count > 1);
    for (size_t i = 0; !error && i < match_count; i++) {
        matches[i].rm_so = matches[i].rm_eo = -1;
        if (i < (size_t)search.span_count && search.spans[i].end) {
            matches[i].rm_so = (search.spans[i].start - text) / unit;
            matches[i].rm_eo = (search.spans[i].end - text) / unit;
        }
    }
    free(search.spans);
    return error;
}

int darwin_regnexec(const struct darwin_regex_t *regex, const char *text, size_t length,
                    size_t match_count, struct darwin_regmatch_t *matches, int flags) {
    return execute(regex, text, length, NARROW, match_count, matches, flags);
}

int darwin_regwnexec(const struct darwin_regex_t *regex, const void *text, size_t length,
                     size_t match_count, struct darwin_regmatch_t *matches, int flags) {
    return execute(regex, text, length, WIDE, match_count, matches, flags);
}

int darwin_regexec(const struct darwin_regex_t *regex, const char *text, size_t match_count,
                   struct darwin_regmatch_t *matches, int flags) {
    size_t length = flags & DARWIN_REG_STARTEND && matches ? 0 : strlen(text);
    return darwin_regnexec(regex, text, length, match_count, matches, flags);
}

int darwin_regwexec(const struct darwin_regex_t *regex, const void *text, size_t match_count,
                    struct darwin_regmatch_t *matches, int flags) {
    size_t length = flags & DARWIN_REG_STARTEND && matches ? 0 : wcslen(text);
    return darwin_regwnexec(regex, text, length, match_count, matches, flags);
}

#define REGEX_ERROR(name, text) [DARWIN_##name] = {#name, text}

static const struct {
    char name[16], text[40];
} errors[] = {
    REGEX_ERROR(REG_NOMATCH, "regexec() failed to match"),
    REGEX_ERROR(REG_BADPAT, "invalid regular expression"),
    REGEX_ERROR(REG_ECOLLATE, "invalid collating element"),
    REGEX_ERROR(REG_ECTYPE, "invalid character class"),
    REGEX_ERROR(REG_EESCAPE, "trailing backslash (\\)"),
    REGEX_ERROR(REG_ESUBREG, "invalid backreference number"),
    REGEX_ERROR(REG_EBRACK, "brackets ([ ]) not balanced"),
    REGEX_ERROR(REG_EPAREN, "parentheses not balanced"),
    REGEX_ERROR(REG_EBRACE, "braces not balanced"),
    REGEX_ERROR(REG_BADBR, "invalid repetition count(s)"),
    REGEX_ERROR(REG_ERANGE, "invalid character range"),
    REGEX_ERROR(REG_ESPACE, "out of memory"),
    REGEX_ERROR(REG_BADRPT, "repetition-operator operand invalid"),
    REGEX_ERROR(REG_EMPTY, "empty (sub)expression"),
    REGEX_ERROR(REG_ASSERT, "\"can't happen\" -- you found a bug"),
    REGEX_ERROR(REG_INVARG, "invalid argument to regex routine"),
    REGEX_ERROR(REG_ILLSEQ, "illegal byte sequence"),
};

static int error_named(const char *name) {
    int error = COUNT_OF(errors) - 1;
    while (error && strcmp(errors[error].name, name) != 0)
        error--;
    return error;
}

size_t darwin_regerror(int request, const struct darwin_regex_t *regex, char *buffer, size_t size) {
    if (request == DARWIN_REG_ATOI)
        return snprintf(buffer, size, "%d", error_named(regex->re_endp)) + 1;
    unsigned error = request & ~DARWIN_REG_ITOA;
    bool is_known = error && error < COUNT_OF(errors);
    if (request & DARWIN_REG_ITOA && !is_known)
        return snprintf(buffer, size, "REG_0x%x", error) + 1;
    const char *text = "*** unknown regexp error code ***";
    if (is_known)
        text = request & DARWIN_REG_ITOA ? errors[error].name : errors[error].text;
    return snprintf(buffer, size, "%s", text) + 1;
}
