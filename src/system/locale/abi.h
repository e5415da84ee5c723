// Darwin's locale categories, conventions and character classes.
// sdk: locale.h xlocale.h langinfo.h ctype.h wchar.h limits.h nl_types.h
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    DARWIN_LC_ALL = 0,
    DARWIN_LC_COLLATE = 1,
    DARWIN_LC_CTYPE = 2,
    DARWIN_LC_MONETARY = 3,
    DARWIN_LC_NUMERIC = 4,
    DARWIN_LC_TIME = 5,
    DARWIN_LC_MESSAGES = 6,
    DARWIN_LC_ALL_MASK = 0x3f,
    DARWIN_MB_LEN_MAX = 6,
    DARWIN_WEOF = -1,
    DARWIN_NL_CAT_LOCALE = 1,
};

enum {
    DARWIN_CODESET = 0,
    DARWIN_D_T_FMT = 1,
    DARWIN_D_FMT = 2,
    DARWIN_T_FMT = 3,
    DARWIN_T_FMT_AMPM = 4,
    DARWIN_AM_STR = 5,
    DARWIN_PM_STR = 6,
    DARWIN_DAY_1 = 7,
    DARWIN_ABDAY_1 = 14,
    DARWIN_MON_1 = 21,
    DARWIN_ABMON_1 = 33,
    DARWIN_RADIXCHAR = 50,
    DARWIN_THOUSEP = 51,
    DARWIN_YESEXPR = 52,
    DARWIN_NOEXPR = 53,
    DARWIN_YESSTR = 54,
    DARWIN_NOSTR = 55,
    DARWIN_CRNCYSTR = 56,
    DARWIN_D_MD_ORDER = 57,
};

enum {
    DARWIN__CTYPE_A = 0x100,    // alphabetic
    DARWIN__CTYPE_C = 0x200,    // control
    DARWIN__CTYPE_D = 0x400,    // digit
    DARWIN__CTYPE_G = 0x800,    // graphic
    DARWIN__CTYPE_L = 0x1000,   // lower case
    DARWIN__CTYPE_P = 0x2000,   // punctuation
    DARWIN__CTYPE_S = 0x4000,   // space
    DARWIN__CTYPE_U = 0x8000,   // upper case
    DARWIN__CTYPE_X = 0x10000,  // hexadecimal digit
    DARWIN__CTYPE_B = 0x20000,  // blank
    DARWIN__CTYPE_R = 0x40000,  // printable
    DARWIN__CTYPE_I = 0x80000,  // ideogram
    DARWIN__CTYPE_T = 0x100000, // special
    DARWIN__CTYPE_Q = 0x200000, // phonogram
    DARWIN__CTYPE_SW0 = 0x20000000,
    DARWIN__CTYPE_SW1 = 0x40000000,
    DARWIN__CTYPE_SW2 = 0x80000000,
    DARWIN__CTYPE_SWM = 0xe0000000,
};

enum { DARWIN__CTYPE_SWS = 30, DARWIN__CACHED_RUNES = 256 };

// The host's is unsigned on arm64.
typedef int32_t darwin_wchar_t;

struct darwin_lconv {
    const char *decimal_point, *thousands_sep, *grouping;
    const char *int_curr_symbol, *currency_symbol;
    const char *mon_decimal_point, *mon_thousands_sep, *mon_grouping;
    const char *positive_sign, *negative_sign;
    char int_frac_digits, frac_digits;
    char p_cs_precedes, p_sep_by_space, n_cs_precedes, n_sep_by_space;
    char p_sign_posn, n_sign_posn;
    char int_p_cs_precedes, int_n_cs_precedes, int_p_sep_by_space, int_n_sep_by_space;
    char int_p_sign_posn, int_n_sign_posn;
};
