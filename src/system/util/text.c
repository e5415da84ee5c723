// BSD's helpers for answers and configuration files.
#include "system/locale/locale.h"
#include "system/regex/regex.h"
#include "system/stdio/stdio.h"

#include <stdlib.h>
#include <string.h>

// From util.h: which escaped characters lose their escape.
enum { UNESCAPE_ESCAPE = 1, UNESCAPE_CONTINUATION = 2, UNESCAPE_COMMENT = 4, UNESCAPE_REST = 8 };

// The layout of fparseln's argument. A zero turns that character's feature off.
struct line_syntax {
    char escape, continuation, comment;
};

static bool is_special(char character, char special) { return special && character == special; }

static bool is_escaped(const char *line, size_t at, const struct line_syntax *syntax) {
    size_t escapes = 0;
    while (escapes < at && is_special(line[at - escapes - 1], syntax->escape))
        escapes++;
    return escapes % 2;
}

// Returns the length without the comment or the newline.
static size_t without_comment(const char *line, size_t length, const struct line_syntax *syntax) {
    for (size_t at = 0; at < length; at++)
        if (line[at] == '\n' ||
            (is_special(line[at], syntax->comment) && !is_escaped(line, at, syntax)))
            return at;
    return length;
}

static int unescape_flag(char character, const struct line_syntax *syntax) {
    int flag = (is_special(character, syntax->escape) ? UNESCAPE_ESCAPE : 0) |
               (is_special(character, syntax->continuation) ? UNESCAPE_CONTINUATION : 0) |
               (is_special(character, syntax->comment) ? UNESCAPE_COMMENT : 0);
    return flag ? flag : UNESCAPE_REST;
}

static size_t unescape(char *line, size_t length, const struct line_syntax *syntax, int flags) {
    size_t kept = 0;
    for (size_t at = 0; at < length; at++) {
        if (is_special(line[at], syntax->escape) && at + 1 < length) {
            at++;
            if (!(flags & unescape_flag(line[at], syntax)))
                line[kept++] = syntax->escape;
        }
        line[kept++] = line[at];
    }
    line[kept] = '\0';
    return kept;
}

char *darwin_fparseln(darwin_FILE *stream, size_t *length, size_t *line_number,
                      const struct line_syntax *syntax, int flags) {
    static const struct line_syntax usual = {'\\', '\\', '#'};
    syntax = syntax ? syntax : &usual;
    char *joined = nullptr;
    size_t total = 0, size;
    for (bool continues = true; continues;) {
        const char *line = darwin_fgetln(stream, &size);
        if (!line)
            break;
        if (line_number)
            ++*line_number;
        if (!joined && is_special(*line, syntax->comment))
            continue;
        size = without_comment(line, size, syntax);
        continues = size && is_special(line[size - 1], syntax->continuation) &&
                    !is_escaped(line, size - 1, syntax);
        size -= continues;
        char *longer = realloc(joined, total + size + 1);
        if (!longer) {
            free(joined);
            return nullptr;
        }
        joined = longer;
        memcpy(joined + total, line, size);
        total += size;
    }
    if (joined)
        total = unescape(joined, total, syntax, flags);
    if (length)
        *length = total;
    return joined;
}

static bool matches_locale_item(const char *answer, int item) {
    struct darwin_regex_t expression;
    if (darwin_regcomp(&expression, darwin_nl_langinfo_l(item, locale_current()),
                       DARWIN_REG_EXTENDED | DARWIN_REG_NOSUB) != 0)
        return false;
    bool matches = darwin_regexec(&expression, answer, 0, nullptr, 0) == 0;
    darwin_regfree(&expression);
    return matches;
}

int darwin_rpmatch(const char *answer) {
    if (matches_locale_item(answer, DARWIN_YESEXPR))
        return 1;
    return matches_locale_item(answer, DARWIN_NOEXPR) ? 0 : -1;
}
