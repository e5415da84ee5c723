// vis: writing any bytes as visible text that unvis can turn back.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/locale/locale.h"
#include "system/logging/abi.h"
#include "system/logging/escapes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ESCAPE = 4 };

struct style {
    int flags;
    const char *extra; // more characters to escape
};

static bool is_among(const char *set, int byte) { return byte != 0 && strchr(set, byte); }
static bool is_octal(int byte) { return byte >= '0' && byte <= '7'; }

static bool is_singled_out(const struct style *style, int byte) {
    static const struct {
        int flag;
        char members[20];
    } sets[] = {
        {DARWIN_VIS_SP, " "},  {DARWIN_VIS_TAB, "\t"},
        {DARWIN_VIS_NL, "\n"}, {DARWIN_VIS_GLOB, "*?[#"},
        {DARWIN_VIS_DQ, "\""}, {DARWIN_VIS_SHELL, "'`\";&<>()|{}]\\$!^~"},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (style->flags & sets[i].flag && is_among(sets[i].members, byte))
            return true;
    return is_among(style->extra, byte) || (byte == '\\' && !(style->flags & DARWIN_VIS_NOSLASH));
}

// Each of these returns the length of what it wrote; this one 0 if C has no escape for the byte.
static int write_c_escape(char *out, int byte, int next) {
    if (byte == 0)
        return sprintf(out, is_octal(next) ? "\\000" : "\\0");
    if (is_among(ESCAPED_BYTES, byte))
        return sprintf(out, "\\%c", ESCAPE_LETTERS[strchr(ESCAPED_BYTES, byte) - ESCAPED_BYTES]);
    bool would_mislead = is_octal(byte) || is_among(ESCAPE_LETTERS "M^$Ex", byte);
    return isgraph(byte) && !would_mislead ? sprintf(out, "\\%c", byte) : 0;
}

static int write_meta_escape(char *out, int byte, int flags) {
    int low = byte & 0x7f;
    return sprintf(out, "%s%s%c%c", flags & DARWIN_VIS_NOSLASH ? "" : "\\", byte & 0x80 ? "M" : "",
                   iscntrl(low) ? '^' : '-', iscntrl(low) ? low ^ '@' : low);
}

static bool needs_mime_escape(int byte, int next) {
    if (isspace(byte))
        return byte != '\n' && (next == '\r' || next == '\n');
    return !isgraph(byte) || is_among("=#$@[\\]^`{|}~", byte);
}

static int write_byte(char *out, int byte, int next, const struct style *style) {
    int flags = style->flags;
    if (flags & DARWIN_VIS_HTTPSTYLE && !isalnum(byte) && !is_among("$-_.+!*'(),", byte))
        return sprintf(out, "%%%02x", byte);
    if (flags & DARWIN_VIS_MIMESTYLE && needs_mime_escape(byte, next))
        return sprintf(out, "=%02X", byte);
    bool is_special = is_singled_out(style, byte);
    if (!is_special &&
        (isgraph(byte) || is_among(flags & DARWIN_VIS_SAFE ? " \t\n\a\b\r" : " \t\n", byte)))
        return sprintf(out, "%c", byte);
    int length = flags & DARWIN_VIS_CSTYLE ? write_c_escape(out, byte, next) : 0;
    if (length > 0)
        return length;
    if (is_special || (byte & 0x7f) == ' ' || flags & DARWIN_VIS_OCTAL)
        return sprintf(out, "\\%03o", byte);
    return write_meta_escape(out, byte, flags);
}

// The length of a character outside ASCII that the locale can show as it is, or 0. After one that
// is invalid, the rest of the text counts as plain bytes.
static size_t visible_length(const char *text, size_t size, int flags, int *has_invalid) {
    if (isascii(*text) || *has_invalid ||
        flags & (DARWIN_VIS_NOLOCALE | DARWIN_VIS_HTTPSTYLE | DARWIN_VIS_MIMESTYLE))
        return 0;
    darwin_wchar_t character;
    size_t length =
        darwin_mbrtowc_l(&character, text, size, &(struct conversion_state){}, locale_current());
    *has_invalid = length >= CONVERSION_INCOMPLETE;
    return !*has_invalid && darwin____runetype_l(character, locale_current()) & DARWIN__CTYPE_G
               ? length
               : 0;
}

// `following` is the byte that will come after the text.
static int encode(char *out, size_t room, const char *text, size_t size, int following,
                  struct style style, int *has_invalid) {
    size_t used = 0;
    if (room == 0)
        return darwin_fail(DARWIN_ENOSPC);
    for (size_t i = 0; i < size;) {
        char piece[LONGEST_ESCAPE + 1];
        size_t length = visible_length(text + i, size - i, style.flags, has_invalid);
        memcpy(piece, text + i, length);
        i += length ? length : 1;
        if (length == 0)
            length =
                write_byte(piece, (uint8_t)text[i - 1], i < size ? text[i] : following, &style);
        if (length >= room - used) {
            out[used] = '\0';
            return darwin_fail(DARWIN_ENOSPC);
        }
        memcpy(out + used, piece, length);
        used += length;
    }
    out[used] = '\0';
    return used;
}

char *darwin_snvis(char *out, size_t room, int byte, int flags, int next, const char *extra) {
    int length = encode(out, room, &(char){byte}, 1, next, (struct style){flags, extra}, &(int){});
    return length < 0 ? nullptr : out + length;
}

int darwin_strsenvisx(char *out, size_t room, const char *text, size_t size, int flags,
                      const char *extra, int *has_invalid) {
    return encode(out, room, text, size, 0, (struct style){flags, extra},
                  has_invalid ? has_invalid : &(int){});
}

char *darwin_svis(char *out, int byte, int flags, int next, const char *extra) {
    return darwin_snvis(out, SIZE_MAX, byte, flags, next, extra);
}
char *darwin_nvis(char *out, size_t room, int byte, int flags, int next) {
    return darwin_snvis(out, room, byte, flags, next, "");
}
char *darwin_vis(char *out, int byte, int flags, int next) {
    return darwin_svis(out, byte, flags, next, "");
}

int darwin_strenvisx(char *out, size_t room, const char *text, size_t size, int flags,
                     int *has_invalid) {
    return darwin_strsenvisx(out, room, text, size, flags, "", has_invalid);
}

int darwin_strsnvisx(char *out, size_t room, const char *text, size_t size, int flags,
                     const char *extra) {
    return darwin_strsenvisx(out, room, text, size, flags, extra, nullptr);
}

int darwin_strsvisx(char *out, const char *text, size_t size, int flags, const char *extra) {
    return darwin_strsnvisx(out, SIZE_MAX, text, size, flags, extra);
}

int darwin_strnvisx(char *out, size_t room, const char *text, size_t size, int flags) {
    return darwin_strsnvisx(out, room, text, size, flags, "");
}

int darwin_strvisx(char *out, const char *text, size_t size, int flags) {
    return darwin_strsvisx(out, text, size, flags, "");
}

int darwin_strsnvis(char *out, size_t room, const char *text, int flags, const char *extra) {
    return darwin_strsnvisx(out, room, text, strlen(text), flags, extra);
}

int darwin_strsvis(char *out, const char *text, int flags, const char *extra) {
    return darwin_strsnvis(out, SIZE_MAX, text, flags, extra);
}

int darwin_strnvis(char *out, size_t room, const char *text, int flags) {
    return darwin_strsnvis(out, room, text, flags, "");
}

int darwin_strvis(char *out, const char *text, int flags) {
    return darwin_strsvis(out, text, flags, "");
}

int darwin_stravis(char **out, const char *text, int flags) {
    *out = malloc(LONGEST_ESCAPE * strlen(text) + 1);
    return *out ? darwin_strvis(*out, text, flags) : -1;
}
