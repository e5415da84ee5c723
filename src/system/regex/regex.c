#include "system/regex/regex.h"

#include "system/regex/expression.h"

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
    struct expression *expression =
        size > INT32_MAX ? nullptr : calloc(1, sizeof *expression + size);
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
    *search->spans = (struct span){};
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
