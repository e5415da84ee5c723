// Between bytes and wide characters. In a single-byte locale a wide character is the byte's value.
#include "system/core/errors.h"
#include "system/locale/utf8.h"

#include <string.h>

enum { UTF8_LONGEST = 4 };

// For callers that bring no state of their own. Each function's is apart from the others'.
static thread_local struct {
    struct conversion_state mbrtowc, mbrlen, mbsrtowcs;
} hidden;

int darwin____mb_cur_max_l(struct locale *locale) {
    return locale_of(locale)->is_utf8 ? UTF8_LONGEST : 1;
}

int darwin_mbsinit(const struct conversion_state *state) { return !state || state->count == 0; }

static size_t continue_utf8(uint32_t *out, const char *bytes, size_t size,
                            struct conversion_state *state) {
    if (state->count >= UTF8_LONGEST)
        return darwin_fail(DARWIN_EINVAL);
    for (size_t used = 0; used < size;) {
        state->bytes[state->count++] = bytes[used++];
        size_t length = utf8_decode(out, state->bytes, state->count);
        if (length == CONVERSION_INCOMPLETE)
            continue;
        state->count = 0;
        return length == CONVERSION_INVALID ? (size_t)darwin_fail(DARWIN_EILSEQ) : used;
    }
    return CONVERSION_INCOMPLETE;
}

size_t darwin_mbrtowc_l(darwin_wchar_t *out, const char *bytes, size_t size,
                        struct conversion_state *state, struct locale *locale) {
    if (!bytes)
        return darwin_mbrtowc_l(nullptr, "", 1, state, locale);
    if (size == 0)
        return CONVERSION_INCOMPLETE;
    if (!state)
        state = &hidden.mbrtowc;
    uint32_t character = (uint8_t)*bytes;
    size_t length = 1;
    if ((character >= 0x80 || state->count) && locale_of(locale)->is_utf8) {
        length = continue_utf8(&character, bytes, size, state);
        if (length >= CONVERSION_INCOMPLETE)
            return length;
    }
    if (out)
        *out = character;
    return character ? length : 0;
}

size_t darwin_wcrtomb_l(char *out, darwin_wchar_t character, struct conversion_state *state,
                        struct locale *locale) {
    bool is_utf8 = locale_of(locale)->is_utf8;
    if (is_utf8 && !darwin_mbsinit(state))
        return darwin_fail(DARWIN_EINVAL);
    if (!out)
        return 1;
    if (is_utf8 ? !is_unicode(character) : (uint32_t)character > UINT8_MAX)
        return darwin_fail(DARWIN_EILSEQ);
    if (is_utf8)
        return utf8_encode(out, character);
    *out = character;
    return 1;
}

size_t darwin_mbsnrtowcs_l(darwin_wchar_t *out, const char **source, size_t size, size_t room,
                           struct conversion_state *state, struct locale *locale) {
    if (!state)
        state = &hidden.mbsrtowcs;
    // Counting leaves the source and the state as they were.
    const char *position = *source;
    struct conversion_state scratch = *state;
    if (!out) {
        source = &position;
        state = &scratch;
        room = SIZE_MAX;
    }
    size_t count = 0;
    for (; count < room; count++) {
        size_t length = darwin_mbrtowc_l(out ? out + count : nullptr, *source, size, state, locale);
        if (length == CONVERSION_INVALID)
            return length;
        if (length == 0 || length == CONVERSION_INCOMPLETE) {
            *source = length ? *source + size : nullptr;
            break;
        }
        *source += length;
        size -= length;
    }
    return count;
}

size_t darwin_wcsnrtombs_l(char *out, const darwin_wchar_t **source, size_t count, size_t room,
                           struct conversion_state *state, struct locale *locale) {
    const darwin_wchar_t *position = *source;
    if (!out) {
        source = &position;
        room = SIZE_MAX;
    }
    size_t size = 0;
    for (; count > 0 && size < room; count--, ++*source) {
        char bytes[DARWIN_MB_LEN_MAX];
        size_t length = darwin_wcrtomb_l(bytes, **source, state, locale);
        if (length == CONVERSION_INVALID)
            return length;
        if (length > room - size)
            break;
        if (out)
            memcpy(out + size, bytes, length);
        if (**source == 0) {
            *source = nullptr;
            break;
        }
        size += length;
    }
    return size;
}

size_t darwin_mbrlen_l(const char *bytes, size_t size, struct conversion_state *state,
                       struct locale *locale) {
    return darwin_mbrtowc_l(nullptr, bytes, size, state ? state : &hidden.mbrlen, locale);
}

int darwin_mbtowc_l(darwin_wchar_t *out, const char *bytes, size_t size, struct locale *locale) {
    size_t length = darwin_mbrtowc_l(out, bytes, size, &(struct conversion_state){}, locale);
    return length == CONVERSION_INCOMPLETE ? darwin_fail(DARWIN_EILSEQ) : (int)length;
}

int darwin_mblen_l(const char *bytes, size_t size, struct locale *locale) {
    return darwin_mbtowc_l(nullptr, bytes, size, locale);
}

int darwin_wctomb_l(char *out, darwin_wchar_t character, struct locale *locale) {
    return out ? (int)darwin_wcrtomb_l(out, character, nullptr, locale) : 0;
}

size_t darwin_mbsrtowcs_l(darwin_wchar_t *out, const char **source, size_t room,
                          struct conversion_state *state, struct locale *locale) {
    return darwin_mbsnrtowcs_l(out, source, SIZE_MAX, room, state, locale);
}

size_t darwin_wcsrtombs_l(char *out, const darwin_wchar_t **source, size_t room,
                          struct conversion_state *state, struct locale *locale) {
    return darwin_wcsnrtombs_l(out, source, SIZE_MAX, room, state, locale);
}

size_t darwin_mbstowcs_l(darwin_wchar_t *out, const char *text, size_t room,
                         struct locale *locale) {
    return darwin_mbsrtowcs_l(out, &text, room, &(struct conversion_state){}, locale);
}

size_t darwin_wcstombs_l(char *out, const darwin_wchar_t *text, size_t room,
                         struct locale *locale) {
    return darwin_wcsrtombs_l(out, &text, room, nullptr, locale);
}

static bool is_single_byte(uint32_t value, struct locale *locale) {
    return value <= (locale_of(locale)->is_utf8 ? INT8_MAX : UINT8_MAX);
}

int darwin_btowc_l(int byte, struct locale *locale) {
    return byte != -1 && is_single_byte((uint8_t)byte, locale) ? (uint8_t)byte : DARWIN_WEOF;
}

int darwin_wctob_l(int character, struct locale *locale) {
    return is_single_byte(character, locale) ? character : -1;
}

int darwin____mb_cur_max() { return darwin____mb_cur_max_l(locale_current()); }

size_t darwin_mbrtowc(darwin_wchar_t *out, const char *bytes, size_t size,
                      struct conversion_state *state) {
    return darwin_mbrtowc_l(out, bytes, size, state, locale_current());
}

size_t darwin_wcrtomb(char *out, darwin_wchar_t character, struct conversion_state *state) {
    return darwin_wcrtomb_l(out, character, state, locale_current());
}

size_t darwin_mbsnrtowcs(darwin_wchar_t *out, const char **source, size_t size, size_t room,
                         struct conversion_state *state) {
    return darwin_mbsnrtowcs_l(out, source, size, room, state, locale_current());
}

size_t darwin_wcsnrtombs(char *out, const darwin_wchar_t **source, size_t count, size_t room,
                         struct conversion_state *state) {
    return darwin_wcsnrtombs_l(out, source, count, room, state, locale_current());
}

size_t darwin_mbrlen(const char *bytes, size_t size, struct conversion_state *state) {
    return darwin_mbrlen_l(bytes, size, state, locale_current());
}

int darwin_mbtowc(darwin_wchar_t *out, const char *bytes, size_t size) {
    return darwin_mbtowc_l(out, bytes, size, locale_current());
}

int darwin_mblen(const char *bytes, size_t size) {
    return darwin_mblen_l(bytes, size, locale_current());
}

int darwin_wctomb(char *out, darwin_wchar_t character) {
    return darwin_wctomb_l(out, character, locale_current());
}

size_t darwin_mbsrtowcs(darwin_wchar_t *out, const char **source, size_t room,
                        struct conversion_state *state) {
    return darwin_mbsrtowcs_l(out, source, room, state, locale_current());
}

size_t darwin_wcsrtombs(char *out, const darwin_wchar_t **source, size_t room,
                        struct conversion_state *state) {
    return darwin_wcsrtombs_l(out, source, room, state, locale_current());
}

size_t darwin_mbstowcs(darwin_wchar_t *out, const char *text, size_t room) {
    return darwin_mbstowcs_l(out, text, room, locale_current());
}

size_t darwin_wcstombs(char *out, const darwin_wchar_t *text, size_t room) {
    return darwin_wcstombs_l(out, text, room, locale_current());
}

int darwin_btowc(int byte) { return darwin_btowc_l(byte, locale_current()); }

int darwin_wctob(int character) { return darwin_wctob_l(character, locale_current()); }
