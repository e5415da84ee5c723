// unvis: a state machine that takes vis's output a byte at a time.
#include "system/core/errors.h"
#include "system/logging/abi.h"
#include "system/logging/escapes.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum state {
    PLAIN,
    AFTER_BACKSLASH,
    AFTER_META,      // \M
    AFTER_META_DASH, // \M-
    AFTER_CARET,     // \^ or \M^
    SECOND_OCTAL,
    THIRD_OCTAL,
    FIRST_HEX,
    SECOND_HEX,
    FIRST_MIME, // after =
};

static int await(int *state, enum state next) {
    *state = next;
    return DARWIN_UNVIS_NOCHAR;
}

static int produce(char *out, int byte) {
    *out = byte;
    return DARWIN_UNVIS_VALID;
}

static int digit_value(int byte) { return isdigit(byte) ? byte - '0' : tolower(byte) - 'a' + 10; }

static int read_plain(char *out, int byte, int *state, int flags) {
    *out = 0;
    if (byte == '\\' && !(flags & DARWIN_VIS_NOESCAPE))
        return await(state, AFTER_BACKSLASH);
    if (byte == '%' && flags & DARWIN_VIS_HTTPSTYLE)
        return await(state, FIRST_HEX);
    if (byte == '=' && flags & DARWIN_VIS_MIMESTYLE)
        return await(state, FIRST_MIME);
    if (byte == '&' && flags & DARWIN_VIS_HTTP1866)
        stop_program("unvis: VIS_HTTP1866 is not supported");
    return produce(out, byte);
}

static int read_escape(char *out, int byte, int *state) {
    const char *letter = byte ? strchr(ESCAPE_LETTERS, byte) : nullptr;
    if (letter)
        return produce(out, ESCAPED_BYTES[letter - ESCAPE_LETTERS]);
    switch (byte) {
    case '0' ... '7':
        *out = byte - '0';
        return await(state, SECOND_OCTAL);
    case 'M':
        *out = (char)0x80;
        return await(state, AFTER_META);
    case '^':
        return await(state, AFTER_CARET);
    case 'x':
        return await(state, FIRST_HEX);
    case 'E':
        return produce(out, '\033');
    case '\n': // a continued line
    case '$':  // a marker
        return DARWIN_UNVIS_NOCHAR;
    default:
        return isgraph(byte) ? produce(out, byte) : DARWIN_UNVIS_SYNBAD;
    }
}

int darwin_unvis(char *out, int byte, int *state, int flags) {
    enum state current = *state;
    *state = PLAIN;
    byte = (uint8_t)byte;
    if (flags & DARWIN_UNVIS_END) {
        if (current == SECOND_OCTAL || current == THIRD_OCTAL || current == SECOND_HEX)
            return DARWIN_UNVIS_VALID;
        return current == PLAIN ? DARWIN_UNVIS_NOCHAR : DARWIN_UNVIS_SYNBAD;
    }
    switch (current) {
    case PLAIN:
        return read_plain(out, byte, state, flags);
    case AFTER_BACKSLASH:
        return read_escape(out, byte, state);
    case AFTER_META:
        if (byte != '-' && byte != '^')
            return DARWIN_UNVIS_SYNBAD;
        return await(state, byte == '-' ? AFTER_META_DASH : AFTER_CARET);
    case AFTER_META_DASH:
        return produce(out, *out | byte);
    case AFTER_CARET:
        return produce(out, *out | (byte == '?' ? 0x7f : byte & 0x1f));
    case SECOND_OCTAL:
    case THIRD_OCTAL:
        if (byte < '0' || byte > '7')
            return DARWIN_UNVIS_VALIDPUSH;
        *out = *out * 8 + byte - '0';
        return current == SECOND_OCTAL ? await(state, THIRD_OCTAL) : DARWIN_UNVIS_VALID;
    case FIRST_MIME:
    case FIRST_HEX:
        if (current == FIRST_MIME && (byte == '\r' || byte == '\n')) // a continued line
            return await(state, byte == '\r' ? FIRST_MIME : PLAIN);
        if (!isxdigit(byte))
            return DARWIN_UNVIS_SYNBAD;
        *out = digit_value(byte);
        return await(state, SECOND_HEX);
    case SECOND_HEX:
        return isxdigit(byte) ? produce(out, *out * 16 + digit_value(byte))
                              : DARWIN_UNVIS_VALIDPUSH;
    default:
        return DARWIN_UNVIS_SYNBAD;
    }
}

int darwin_strnunvisx(char *out, size_t room, const char *text, int flags) {
    size_t used = 0;
    int state = PLAIN;
    char decoded;
    for (bool is_done = false; !is_done;) {
        is_done = *text == '\0';
        int result = darwin_unvis(&decoded, *text, &state, is_done ? DARWIN_UNVIS_END : flags);
        if (result == DARWIN_UNVIS_SYNBAD && !is_done)
            return darwin_fail(DARWIN_EINVAL);
        if (result == DARWIN_UNVIS_VALID || result == DARWIN_UNVIS_VALIDPUSH) {
            if (used == room)
                break;
            out[used++] = decoded;
        }
        text += result != DARWIN_UNVIS_VALIDPUSH;
    }
    if (used == room)
        return darwin_fail(DARWIN_ENOSPC);
    out[used] = '\0';
    return used;
}

int darwin_strunvisx(char *out, const char *text, int flags) {
    return darwin_strnunvisx(out, SIZE_MAX, text, flags);
}
int darwin_strnunvis(char *out, size_t room, const char *text) {
    return darwin_strnunvisx(out, room, text, 0);
}
int darwin_strunvis(char *out, const char *text) { return darwin_strunvisx(out, text, 0); }
