// Wide characters on streams, and the wprintf family.
#include "system/locale/utf8.h"
#include "system/stdio/format.h"
#include "system/stdio/stream.h"

#include <stdlib.h>

int darwin_fwide(darwin_FILE *stream, int mode) {
    LOCK_FOR_BLOCK(stream);
    stream_orient(stream, (mode > 0) - (mode < 0));
    return stream->_extra->orientation;
}

int stream_get_wide(darwin_FILE *stream, struct locale *locale) {
    struct conversion_state *state = &stream->_extra->conversion;
    stream_orient(stream, 1);
    for (int next; (next = stream_get(stream)) != DARWIN_EOF;) {
        darwin_wchar_t character;
        size_t length = darwin_mbrtowc_l(&character, &(char){next}, 1, state, locale);
        if (length == CONVERSION_INVALID)
            return stream_fail(stream, DARWIN_EILSEQ);
        if (length != CONVERSION_INCOMPLETE)
            return character;
    }
    bool is_cut_short = state->count > 0 && stream->_flags & DARWIN___SEOF;
    return is_cut_short ? stream_fail(stream, DARWIN_EILSEQ) : DARWIN_WEOF;
}

int stream_unget_wide(int character, darwin_FILE *stream, struct locale *locale) {
    stream_orient(stream, 1);
    if (character == DARWIN_WEOF)
        return DARWIN_WEOF;
    char bytes[DARWIN_MB_LEN_MAX];
    size_t length = darwin_wcrtomb_l(bytes, character, nullptr, locale);
    if (length == CONVERSION_INVALID)
        return stream_fail(stream, DARWIN_EILSEQ);
    while (length > 0)
        if (stream_unget((uint8_t)bytes[--length], stream) == DARWIN_EOF)
            return DARWIN_WEOF;
    return character;
}

int darwin_fgetwc_l(darwin_FILE *stream, struct locale *locale) {
    LOCK_FOR_BLOCK(stream);
    return stream_get_wide(stream, locale);
}

int darwin_getwchar_l(struct locale *locale) { return darwin_fgetwc_l(darwin___stdinp, locale); }

int darwin_ungetwc_l(int character, darwin_FILE *stream, struct locale *locale) {
    LOCK_FOR_BLOCK(stream);
    return stream_unget_wide(character, stream, locale);
}

static bool ended_cleanly(const darwin_FILE *stream) {
    return stream->_flags & DARWIN___SEOF && stream->_extra->conversion.count == 0;
}

darwin_wchar_t *darwin_fgetws_l(darwin_wchar_t *line, int size, darwin_FILE *stream,
                                struct locale *locale) {
    if (size <= 0) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    LOCK_FOR_BLOCK(stream);
    int length = 0;
    for (int character = 0; character != '\n' && length < size - 1;) {
        character = stream_get_wide(stream, locale);
        if (character != DARWIN_WEOF)
            line[length++] = character;
        else if (length > 0 && ended_cleanly(stream))
            break;
        else
            return nullptr;
    }
    line[length] = 0;
    return line;
}

darwin_wchar_t *darwin_fgetwln_l(darwin_FILE *stream, size_t *length, struct locale *locale) {
    LOCK_FOR_BLOCK(stream);
    size_t count = 0;
    int character = 0;
    *length = 0;
    while (character != '\n' && (character = stream_get_wide(stream, locale)) != DARWIN_WEOF) {
        if (!stream_reserve_line(stream, (count + 1) * sizeof(darwin_wchar_t)))
            return nullptr;
        ((darwin_wchar_t *)stream->_lb._base)[count++] = character;
    }
    if (count == 0 || (character != '\n' && !ended_cleanly(stream)))
        return nullptr;
    *length = count;
    return (darwin_wchar_t *)stream->_lb._base;
}

int darwin_fputwc_l(darwin_wchar_t character, darwin_FILE *stream, struct locale *locale) {
    LOCK_FOR_BLOCK(stream);
    stream_orient(stream, 1);
    char bytes[DARWIN_MB_LEN_MAX];
    size_t length = darwin_wcrtomb_l(bytes, character, nullptr, locale);
    if (length == CONVERSION_INVALID)
        return stream_fail(stream, DARWIN_EILSEQ);
    return stream_write(stream, bytes, length) == length ? character : DARWIN_WEOF;
}

int darwin_putwchar_l(darwin_wchar_t character, struct locale *locale) {
    return darwin_fputwc_l(character, darwin___stdoutp, locale);
}

int darwin_fputws_l(const darwin_wchar_t *text, darwin_FILE *stream, struct locale *locale) {
    LOCK_FOR_BLOCK(stream);
    for (; *text; text++)
        if (darwin_fputwc_l(*text, stream, locale) == DARWIN_WEOF)
            return -1;
    return 0;
}

// Returns the number of characters. The text is from malloc, as utf8_encode writes it.
static int format_wide(char **text, struct locale *locale, const darwin_wchar_t *format,
                       darwin_va_list list) {
    char *encoded = utf8_from_wide(format);
    *text = nullptr;
    if (!encoded)
        return -1;
    int count =
        format_to_string(text, &(struct format_options){locale, .is_wide = true}, encoded, list);
    free(encoded);
    return count;
}

static darwin_wchar_t take_character(const char **text) {
    uint32_t character;
    *text += utf8_decode_trusted(&character, *text);
    return character;
}

int darwin_vfwprintf_l(darwin_FILE *stream, struct locale *locale, const darwin_wchar_t *format,
                       darwin_va_list list) {
    char *text;
    int count = format_wide(&text, locale, format, list);
    const char *cursor = text;
    LOCK_FOR_BLOCK(stream);
    stream_orient(stream, 1);
    for (int i = 0; i < count; i++)
        if (darwin_fputwc_l(take_character(&cursor), stream, locale) == DARWIN_WEOF)
            count = -1;
    free(text);
    return count;
}

int darwin_vwprintf_l(struct locale *locale, const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vfwprintf_l(darwin___stdoutp, locale, format, list);
}

int darwin_vswprintf_l(darwin_wchar_t *out, size_t room, struct locale *locale,
                       const darwin_wchar_t *format, darwin_va_list list) {
    if (room == 0)
        return darwin_fail(DARWIN_EINVAL);
    char *text;
    int count = format_wide(&text, locale, format, list), stored = 0;
    for (const char *cursor = text; stored < count && (size_t)stored < room - 1; stored++)
        out[stored] = take_character(&cursor);
    out[stored] = 0;
    free(text);
    return stored < count ? darwin_fail(DARWIN_EOVERFLOW) : count;
}

int darwin_fgetwc(darwin_FILE *stream) { return darwin_fgetwc_l(stream, locale_current()); }

int darwin_getwchar() { return darwin_getwchar_l(locale_current()); }

int darwin_ungetwc(int character, darwin_FILE *stream) {
    return darwin_ungetwc_l(character, stream, locale_current());
}

darwin_wchar_t *darwin_fgetws(darwin_wchar_t *line, int size, darwin_FILE *stream) {
    return darwin_fgetws_l(line, size, stream, locale_current());
}

darwin_wchar_t *darwin_fgetwln(darwin_FILE *stream, size_t *length) {
    return darwin_fgetwln_l(stream, length, locale_current());
}

int darwin_fputwc(darwin_wchar_t character, darwin_FILE *stream) {
    return darwin_fputwc_l(character, stream, locale_current());
}

int darwin_putwchar(darwin_wchar_t character) {
    return darwin_putwchar_l(character, locale_current());
}

int darwin_fputws(const darwin_wchar_t *text, darwin_FILE *stream) {
    return darwin_fputws_l(text, stream, locale_current());
}

int darwin_vfwprintf(darwin_FILE *stream, const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vfwprintf_l(stream, locale_current(), format, list);
}

int darwin_vwprintf(const darwin_wchar_t *format, darwin_va_list list) {
    return darwin_vwprintf_l(locale_current(), format, list);
}

int darwin_vswprintf(darwin_wchar_t *out, size_t room, const darwin_wchar_t *format,
                     darwin_va_list list) {
    return darwin_vswprintf_l(out, room, locale_current(), format, list);
}
