// regerror, with Darwin's messages.
#include "system/core/translate.h"
#include "system/regex/abi.h"

#include <stdio.h>
#include <string.h>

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
