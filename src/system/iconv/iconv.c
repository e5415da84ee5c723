// libiconv. The host's needs modules, which static glibc cannot load.
#include "system/core/errors.h"
#include "system/iconv/abi.h"
#include "system/iconv/encodings.h"
#include "system/locale/locale.h"

#include <stdlib.h>
#include <string.h>

#define NO_CONVERTER ((struct converter *)-1)

enum { LONGEST_SPELLING = 4, MOST_NAMES = 8, NAMES_SIZE = 64 };

struct converter {
    struct encoding from, to, initial_from, initial_to;
    bool transliterates, discards, substitutes, is_from_malloc;
};

int darwin__libiconv_version = DARWIN__LIBICONV_VERSION;

// The name may be followed by options, as in ASCII//TRANSLIT//IGNORE.
static bool parse_name(const char *name, struct encoding *out, struct converter *converter) {
    const char *options = strchrnul(name, '/');
    converter->transliterates |= strcasestr(options, "TRANSLIT") != nullptr;
    converter->discards |= strcasestr(options, "IGNORE") != nullptr;
    return encoding_named(name, options - name, out);
}

int darwin_iconv_open_into(const char *to, const char *from, struct converter *converter) {
    *converter = (struct converter){};
    if (!parse_name(to, &converter->to, converter) ||
        !parse_name(from, &converter->from, converter))
        return darwin_fail(DARWIN_EINVAL);
    converter->initial_from = converter->from;
    converter->initial_to = converter->to;
    return 0;
}

struct converter *darwin_iconv_open(const char *to, const char *from) {
    struct converter *converter = malloc(sizeof *converter);
    if (!converter || darwin_iconv_open_into(to, from, converter) != 0) {
        free(converter);
        return NO_CONVERTER;
    }
    converter->is_from_malloc = true;
    return converter;
}

static bool is_open(const struct converter *converter) {
    return converter && converter != NO_CONVERTER;
}

int darwin_iconv_close(struct converter *converter) {
    if (!is_open(converter))
        return darwin_fail(DARWIN_EBADF);
    if (converter->is_from_malloc)
        free(converter);
    return 0;
}

// What stands for a character that the target lacks, or null if that is an error.
static const char *substitute_for(const struct converter *converter, uint32_t character) {
    const char *spelling = converter->transliterates ? unicode_ascii_spelling(character) : nullptr;
    if (spelling)
        return spelling;
    if (converter->discards)
        return "";
    return converter->transliterates || converter->substitutes ? "?" : nullptr;
}

// Writes all of a character or nothing. Returns 1 if something else had to stand for it, 0, or -1.
static int write_character(struct converter *converter, uint32_t character, char **out,
                           size_t *room) {
    struct encoding to = converter->to;
    char bytes[LONGEST_SPELLING * LONGEST_ENCODED];
    size_t size = encoding_encode(&to, bytes, character);
    bool is_inexact = size == CONVERSION_INVALID;
    if (is_inexact) {
        const char *substitute = substitute_for(converter, character);
        if (!substitute)
            return darwin_fail(DARWIN_EILSEQ);
        for (size = 0; *substitute; substitute++)
            size += encoding_encode(&to, bytes + size, *substitute);
    }
    if (!out || !*out || size > *room)
        return darwin_fail(DARWIN_E2BIG);
    *out = mempcpy(*out, bytes, size);
    *room -= size;
    converter->to = to;
    return is_inexact;
}

size_t darwin_iconv(struct converter *converter, const char **in, size_t *left, char **out,
                    size_t *room) {
    if (!is_open(converter))
        return darwin_fail(DARWIN_EBADF);
    if (!in || !*in) {
        converter->from = converter->initial_from;
        converter->to = converter->initial_to;
        return 0;
    }
    size_t inexact = 0;
    while (*left > 0) {
        uint32_t character;
        size_t used = encoding_decode(&converter->from, &character, *in, *left);
        if (used == CONVERSION_INCOMPLETE)
            return darwin_fail(DARWIN_EINVAL);
        if (used == CONVERSION_INVALID) {
            if (!converter->discards)
                return darwin_fail(DARWIN_EILSEQ);
            used = encoding_unit_size(&converter->from);
        } else if (character != NO_CHARACTER) {
            int result = write_character(converter, character, out, room);
            if (result < 0)
                return result;
            inexact += result;
        }
        *in += used;
        *left -= used;
    }
    return inexact;
}

static bool is_trivial(const struct converter *converter) {
    const struct encoding *from = &converter->initial_from, *to = &converter->initial_to;
    return from->form == to->form && from->page == to->page &&
           from->is_big_endian == to->is_big_endian;
}

int darwin_iconvctl(struct converter *converter, int request, int *value) {
    if (!is_open(converter))
        return darwin_fail(DARWIN_EBADF);
    switch (request) {
    case DARWIN_ICONV_TRIVIALP:
        *value = is_trivial(converter);
        return 0;
    case DARWIN_ICONV_GET_TRANSLITERATE:
        *value = converter->transliterates;
        return 0;
    case DARWIN_ICONV_SET_TRANSLITERATE:
        converter->transliterates = *value;
        return 0;
    case DARWIN_ICONV_GET_DISCARD_ILSEQ:
        *value = converter->discards;
        return 0;
    case DARWIN_ICONV_SET_DISCARD_ILSEQ:
        converter->discards = *value;
        return 0;
    case DARWIN_ICONV_GET_ILSEQ_INVALID:
        *value = !converter->substitutes;
        return 0;
    case DARWIN_ICONV_SET_ILSEQ_INVALID:
        converter->substitutes = !*value;
        return 0;
    case DARWIN_ICONV_SET_HOOKS:
    case DARWIN_ICONV_SET_FALLBACKS:
        if (value)
            stop_program("iconvctl: hooks and fallbacks are not supported");
        return 0;
    default:
        return darwin_fail(DARWIN_EINVAL);
    }
}

void darwin_iconvlist(int (*visit)(unsigned count, const char *const *names, void *context),
                      void *context) {
    struct encoding encoding;
    const char *listed;
    for (size_t i = 0; (listed = encoding_at(i, &encoding)); i++) {
        char copy[NAMES_SIZE], *rest = strcpy(copy, listed);
        const char *names[MOST_NAMES];
        unsigned count = 0;
        while (rest)
            names[count++] = strsep(&rest, " ");
        if (visit(count, names, context) != 0)
            return;
    }
}

const char *darwin_iconv_canonicalize(const char *name) {
    static thread_local char first[NAMES_SIZE];
    const char *names = encoding_named(name, strcspn(name, "/"), &(struct encoding){});
    if (!names)
        return name;
    *(char *)mempcpy(first, names, strcspn(names, " ")) = '\0';
    return first;
}
