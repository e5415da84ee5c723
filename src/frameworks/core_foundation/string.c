#include "frameworks/core_foundation/string.h"

#include "system/core/errors.h"
#include "system/locale/utf8.h"
#include "system/stdio/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void finalize(void *string) { free(((struct cf_string *)string)->characters); }

static bool matches_at(const struct cf_string *string, long start, const struct cf_string *part) {
    if (start < 0 || start + part->length > string->length)
        return false;
    long same = 0;
    while (same < part->length && cf_unit_at(string, start + same) == cf_unit_at(part, same))
        same++;
    return same == part->length;
}

static bool equal(const void *one, const void *other) {
    return darwin_CFStringGetLength(one) == darwin_CFStringGetLength(other) &&
           matches_at(one, 0, other);
}

static size_t hash(const void *string) {
    size_t sum = darwin_CFStringGetLength(string);
    for (long i = 0; i < darwin_CFStringGetLength(string); i++)
        sum = sum * 257 + cf_unit_at(string, i);
    return sum;
}

static void describe(const void *string, struct cf_string *onto) {
    darwin_CFStringAppend(onto, string);
}

void cf_strings_start() {
    cf_operations[CF_STRING] = (struct cf_operations){"CFString", finalize, equal, hash, describe};
}

size_t darwin_CFStringGetTypeID() { return CF_STRING; }
long darwin_CFStringGetLength(const struct cf_string *string) { return string->length; }

unsigned darwin_CFStringGetCharacterAtIndex(const struct cf_string *string, long index) {
    cf_check_range("CFStringGetCharacterAtIndex", (struct cf_range){index, 1}, string->length);
    return cf_unit_at(string, index);
}

void darwin_CFStringGetCharacters(const struct cf_string *string, struct cf_range range,
                                  uint16_t *units) {
    cf_check_range("CFStringGetCharacters", range, string->length);
    for (long i = 0; i < range.length; i++)
        units[i] = cf_unit_at(string, range.location + i);
}

const uint16_t *darwin_CFStringGetCharactersPtr(const struct cf_string *string) {
    return string->object.flags & CF_STRING_IS_WIDE ? string->characters : nullptr;
}

uint32_t cf_next_character(const struct cf_string *string, long *index, long end) {
    uint32_t unit = cf_unit_at(string, (*index)++);
    if (*index < end && is_surrogate_pair(unit, cf_unit_at(string, *index)))
        return join_surrogates(unit, cf_unit_at(string, (*index)++));
    return unit;
}

int darwin_CFStringHasPrefix(const struct cf_string *string, const struct cf_string *prefix) {
    return prefix->length && matches_at(string, 0, prefix);
}

int darwin_CFStringHasSuffix(const struct cf_string *string, const struct cf_string *suffix) {
    return suffix->length && matches_at(string, string->length - suffix->length, suffix);
}

struct cf_string *darwin_CFStringCreateMutable([[maybe_unused]] const void *allocator,
                                               [[maybe_unused]] long limit) {
    struct cf_string *string = cf_create(CF_STRING, sizeof *string);
    string->object.flags = CF_IS_MUTABLE | CF_STRING_IS_WIDE;
    return string;
}

// Replaces a range by room for `count` units, and returns that.
static uint16_t *splice(struct cf_string *string, struct cf_range range, long count) {
    long length = string->length - range.length + count, end = range.location + range.length;
    if (length >= string->capacity) {
        string->capacity = length + string->length + 1;
        string->characters = cf_resize(string->characters, string->capacity, sizeof(uint16_t));
    }
    uint16_t *units = string->characters;
    memmove(units + range.location + count, units + end, (string->length - end) * sizeof *units);
    string->length = length;
    return units + range.location;
}

static struct cf_range end_of(const struct cf_string *string) {
    return (struct cf_range){string->length, 0};
}

void cf_append_character(struct cf_string *string, uint32_t character) {
    if (character > UINT16_MAX) {
        *splice(string, end_of(string), 1) = 0xd800 + ((character - 0x10000) >> 10);
        character = 0xdc00 + (character & 0x3ff);
    }
    *splice(string, end_of(string), 1) = character;
}

void darwin_CFStringAppendCharacters(struct cf_string *string, const uint16_t *units, long count) {
    cf_check_mutable("CFStringAppendCharacters", string);
    if (count > 0)
        memcpy(splice(string, end_of(string), count), units, count * sizeof *units);
}

void darwin_CFStringReplace(struct cf_string *string, struct cf_range range,
                            const struct cf_string *replacement) {
    cf_check_mutable("CFStringReplace", string);
    cf_check_range("CFStringReplace", range, string->length);
    struct cf_string *copy CF_SCOPED =
        replacement == string ? darwin_CFStringCreateCopy(nullptr, string) : nullptr;
    if (copy)
        replacement = copy;
    darwin_CFStringGetCharacters(replacement, cf_whole(replacement),
                                 splice(string, range, replacement->length));
}

void darwin_CFStringAppend(struct cf_string *string, const struct cf_string *added) {
    darwin_CFStringReplace(string, end_of(string), added);
}

void darwin_CFStringInsert(struct cf_string *string, long index, const struct cf_string *added) {
    darwin_CFStringReplace(string, (struct cf_range){index, 0}, added);
}

void darwin_CFStringDelete(struct cf_string *string, struct cf_range range) {
    darwin_CFStringReplace(string, range, &(struct cf_string){});
}

void darwin_CFStringReplaceAll(struct cf_string *string, const struct cf_string *replacement) {
    darwin_CFStringReplace(string, cf_whole(string), replacement);
}

void darwin_CFStringAppendCString(struct cf_string *string, const char *text, uint32_t encoding) {
    struct cf_string *added CF_SCOPED = darwin_CFStringCreateWithCString(nullptr, text, encoding);
    if (added)
        darwin_CFStringAppend(string, added);
}

struct cf_string *cf_string_freeze(struct cf_string *string) {
    uint16_t *units = splice(string, end_of(string), 0) - string->length, all_bits = 0;
    for (long i = 0; i < string->length; i++)
        all_bits |= units[i];
    string->object.flags = all_bits < 0x80 ? 0 : CF_STRING_IS_WIDE;
    if (all_bits < 0x80) {
        char *text = string->characters;
        for (long i = 0; i < string->length; i++)
            text[i] = units[i];
        text[string->length] = '\0';
    }
    return string;
}

struct cf_string *darwin_CFStringCreateWithCharacters(const void *allocator, const uint16_t *units,
                                                      long count) {
    struct cf_string *string = darwin_CFStringCreateMutable(allocator, 0);
    darwin_CFStringAppendCharacters(string, units, count);
    return cf_string_freeze(string);
}

// A NoCopy function is allowed to copy after all, if it then frees the original.
struct cf_string *darwin_CFStringCreateWithCharactersNoCopy(const void *allocator, uint16_t *units,
                                                            long count, const void *deallocator) {
    struct cf_string *string = darwin_CFStringCreateWithCharacters(allocator, units, count);
    darwin_CFAllocatorDeallocate(deallocator, units);
    return string;
}

struct cf_string *darwin_CFStringCreateWithSubstring(const void *allocator,
                                                     const struct cf_string *string,
                                                     struct cf_range range) {
    cf_check_range("CFStringCreateWithSubstring", range, string->length);
    struct cf_string *part = darwin_CFStringCreateMutable(allocator, 0);
    darwin_CFStringGetCharacters(string, range, splice(part, end_of(part), range.length));
    return cf_string_freeze(part);
}

struct cf_string *darwin_CFStringCreateCopy(const void *allocator,
                                            const struct cf_string *original) {
    if (!(original->object.flags & CF_IS_MUTABLE))
        return darwin_CFRetain(original);
    return darwin_CFStringCreateWithSubstring(allocator, original, cf_whole(original));
}

struct cf_string *darwin_CFStringCreateMutableCopy(const void *allocator, long limit,
                                                   const struct cf_string *original) {
    struct cf_string *copy = darwin_CFStringCreateMutable(allocator, limit);
    darwin_CFStringAppend(copy, original);
    return copy;
}

void cf_append_description(struct cf_string *string, const void *object) {
    struct cf_string *description CF_SCOPED = darwin_CFCopyDescription(object);
    if (description)
        darwin_CFStringAppend(string, description);
    else
        cf_string_printf(string, "(null)");
}

char *cf_describe_as_utf8(const void *object) {
    struct cf_string *description CF_SCOPED = darwin_CFStringCreateMutable(nullptr, 0);
    cf_append_description(description, object);
    return cf_string_to_utf8(description);
}

// Bytes that are not UTF-8 can only have come from %s, which takes them as Mac OS Roman.
static void append_formatted(struct cf_string *string, char *text) {
    if (!text)
        stop_program("CoreFoundation: cannot format a string");
    struct cf_string *added CF_SCOPED = cf_string_from_utf8(text);
    if (added)
        darwin_CFStringAppend(string, added);
    else
        darwin_CFStringAppendCString(string, text, CF_MAC_ROMAN);
    free(text);
}

void cf_string_printf(struct cf_string *string, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    append_formatted(string, vasprintf(&text, format, arguments) < 0 ? nullptr : text);
    va_end(arguments);
}

// The options are documented as unused.
void darwin_CFStringAppendFormatAndArguments(struct cf_string *string,
                                             [[maybe_unused]] const void *options,
                                             const struct cf_string *format, darwin_va_list list) {
    char *format_text = cf_string_to_utf8(format), *text;
    struct format_options how = {.describe_object = cf_describe_as_utf8};
    format_to_string(&text, &how, format_text, list);
    free(format_text);
    append_formatted(string, text);
}

struct cf_string *darwin_CFStringCreateWithFormatAndArguments(const void *allocator,
                                                              const void *options,
                                                              const struct cf_string *format,
                                                              darwin_va_list list) {
    struct cf_string *string = darwin_CFStringCreateMutable(allocator, 0);
    darwin_CFStringAppendFormatAndArguments(string, options, format, list);
    return cf_string_freeze(string);
}

int darwin_CFStringGetIntValue(const struct cf_string *string) {
    char *text = cf_string_to_utf8(string);
    long value = strtol(text, nullptr, 10);
    free(text);
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : value;
}
