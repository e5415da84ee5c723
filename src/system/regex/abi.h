// Darwin's regular expressions and file name patterns.
// sdk: regex.h fnmatch.h limits.h
#pragma once

#include <stddef.h>
#include <stdint.h>

struct darwin_regex_t {
    int re_magic;
    size_t re_nsub;
    const char *re_endp;
    struct expression *re_g;
};

struct darwin_regmatch_t {
    int64_t rm_so, rm_eo;
};

enum {
    DARWIN_REG_EXTENDED = 01,
    DARWIN_REG_ICASE = 02,
    DARWIN_REG_NOSUB = 04,
    DARWIN_REG_NEWLINE = 010,
    DARWIN_REG_NOSPEC = 020,
    DARWIN_REG_PEND = 040,
    DARWIN_REG_MINIMAL = 0100,
    DARWIN_REG_ENHANCED = 0400,
};

enum { DARWIN_REG_NOTBOL = 1, DARWIN_REG_NOTEOL = 2, DARWIN_REG_STARTEND = 4 };

enum {
    DARWIN_REG_NOMATCH = 1,
    DARWIN_REG_BADPAT = 2,
    DARWIN_REG_ECOLLATE = 3,
    DARWIN_REG_ECTYPE = 4,
    DARWIN_REG_EESCAPE = 5,
    DARWIN_REG_ESUBREG = 6,
    DARWIN_REG_EBRACK = 7,
    DARWIN_REG_EPAREN = 8,
    DARWIN_REG_EBRACE = 9,
    DARWIN_REG_BADBR = 10,
    DARWIN_REG_ERANGE = 11,
    DARWIN_REG_ESPACE = 12,
    DARWIN_REG_BADRPT = 13,
    DARWIN_REG_EMPTY = 14,
    DARWIN_REG_ASSERT = 15,
    DARWIN_REG_INVARG = 16,
    DARWIN_REG_ILLSEQ = 17,
    DARWIN_REG_ATOI = 255,
    DARWIN_REG_ITOA = 0400,
    DARWIN_RE_DUP_MAX = 255,
};

enum {
    DARWIN_FNM_NOMATCH = 1,
    DARWIN_FNM_NOESCAPE = 0x1,
    DARWIN_FNM_PATHNAME = 0x2,
    DARWIN_FNM_PERIOD = 0x4,
    DARWIN_FNM_LEADING_DIR = 0x8,
    DARWIN_FNM_CASEFOLD = 0x10,
};
