#include "system/regex/characters.h"

#include "system/locale/utf8.h"
#include "system/regex/abi.h"

#include <errno.h>

int text_read_slowly(struct text *text) {
    if (text->next >= text->end)
        return END_OF_TEXT;
    if (text->is_wide) {
        darwin_wchar_t wide = *(const darwin_wchar_t *)text->next;
        text->next += sizeof wide;
        return wide < 0 ? INVALID_CHARACTER : wide;
    }
    darwin_wchar_t character;
    int saved_errno = errno;
    size_t size = darwin_mbrtowc_l(&character, text->next, text->end - text->next,
                                   &(struct conversion_state){}, text->locale);
    errno = saved_errno;
    bool is_valid = size < CONVERSION_INCOMPLETE;
    text->next += is_valid && size ? size : 1;
    return is_valid ? character : INVALID_CHARACTER;
}

int text_previous(struct text text, const char *start) {
    if (text.next <= start)
        return END_OF_TEXT;
    text.end = text.next;
    text.next -= text.is_wide ? sizeof(darwin_wchar_t) : 1;
    if (!text.is_wide && text.locale->is_utf8)
        while (text.next > start && utf8_is_continuation(*text.next))
            text.next--;
    return text_read(&text);
}

bool text_accept(struct text *text, const char *expected) {
    struct text ahead = *text;
    for (; *expected; expected++)
        if (text_read(&ahead) != *expected)
            return false;
    text->next = ahead.next;
    return true;
}

bool is_in_class(int character, uint32_t class_bits, struct locale *locale) {
    return character >= 0 && darwin____runetype_l(character, locale) & class_bits;
}

bool is_same_character(int one, int other, bool ignore_case, struct locale *locale) {
    return one == other ||
           (ignore_case && darwin____tolower_l(one, locale) == darwin____tolower_l(other, locale));
}

// Reads a class's name and its closing `:]`. Returns 0 if there is no such class.
static uint32_t read_class(struct text *pattern) {
    char name[sizeof "phonogram"] = "";
    for (size_t length = 0; !text_accept(pattern, ":]"); length++) {
        int letter = text_read(pattern);
        if (letter < 'a' || letter > 'z' || length == sizeof name - 1)
            return 0;
        name[length] = letter;
    }
    return darwin_wctype(name);
}

// One member of a bracket expression: a class, or a range of characters.
struct member {
    uint32_t class_bits;
    int first, last;
};

static int read_element(struct text *pattern, struct bracket_options options, int *character) {
    const char *closing = nullptr;
    if (text_accept(pattern, "[."))
        closing = ".]";
    else if (text_accept(pattern, "[="))
        closing = "=]";
    else if (options.has_escapes)
        text_accept(pattern, "\\");
    *character = text_read(pattern);
    if (*character < 0)
        return *character == END_OF_TEXT ? DARWIN_REG_EBRACK : DARWIN_REG_ILLSEQ;
    return !closing || text_accept(pattern, closing) ? 0 : DARWIN_REG_ECOLLATE;
}

static bool accept_range_dash(struct text *pattern) {
    struct text ahead = *pattern;
    return !text_accept(&ahead, "-]") && text_accept(pattern, "-");
}

static int read_member(struct text *pattern, struct bracket_options options,
                       struct member *member) {
    *member = (struct member){};
    if (text_accept(pattern, "[:")) {
        member->class_bits = read_class(pattern);
        return member->class_bits ? 0 : DARWIN_REG_ECTYPE;
    }
    int error = read_element(pattern, options, &member->first);
    member->last = member->first;
    if (!error && accept_range_dash(pattern))
        error = read_element(pattern, options, &member->last);
    return !error && member->last < member->first && !options.is_shell ? DARWIN_REG_ERANGE : error;
}

static bool is_member(struct member member, int character, struct locale *locale) {
    if (member.class_bits)
        return is_in_class(character, member.class_bits, locale);
    return member.first <= character && character <= member.last;
}

int bracket_read(struct text *pattern, struct bracket_options options, int character,
                 bool *matches) {
    struct locale *locale = pattern->locale;
    bool is_negated = text_accept(pattern, "^") || (options.is_shell && text_accept(pattern, "!"));
    bool found = false;
    do {
        struct member member;
        int error = read_member(pattern, options, &member);
        if (error)
            return error;
        found |= is_member(member, character, locale);
        if (options.ignore_case)
            found |= is_member(member, darwin____tolower_l(character, locale), locale) ||
                     is_member(member, darwin____toupper_l(character, locale), locale);
    } while (!text_accept(pattern, "]"));
    *matches = found != is_negated;
    return 0;
}
