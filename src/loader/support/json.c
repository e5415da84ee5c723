#include "loader/support/json.h"

// The length of the well-formed multi-byte sequence that starts here, or 0.
static int sequence_length(const unsigned char *at) {
    int length = at[0] > 0xf4 ? 0 : at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : at[0] >= 0xc2 ? 2 : 0;
    unsigned low = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    unsigned high = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < length; i++, low = 0x80, high = 0xbf)
        if (at[i] < low || at[i] > high)
            return 0;
    return length;
}

void json_write_string(FILE *out, const char *text) {
    putc('"', out);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        int length = sequence_length(at);
        if (length)
            at += fwrite(at, (size_t)length, 1, out) * (size_t)(length - 1);
        else if (*at == '"' || *at == '\\')
            fprintf(out, "\\%c", *at);
        else if (*at < ' ' || *at >= 0x7f)
            fprintf(out, "\\u%04x", *at >= 0x80 ? 0xfffd : *at);
        else
            putc(*at, out);
    }
    putc('"', out);
}
