// A string is a sequence of UTF-16 units. An immutable one that is all ASCII is kept as a C string.
#pragma once

#include "arch/arch.h"
#include "frameworks/core_foundation/base.h"

enum { CF_STRING_IS_WIDE = 0x10 };

struct cf_string {
    struct cf_object object;
    void *characters;
    long length;
    long capacity; // a constant string ends before this
};

enum cf_encoding {
    CF_MAC_ROMAN = 0,
    CF_UTF16 = 0x100,
    CF_LATIN1 = 0x201,
    CF_WINDOWS_LATIN1 = 0x500,
    CF_ASCII = 0x600,
    CF_UTF8 = 0x08000100,
    CF_UTF32 = 0x0c000100,
    CF_UTF16BE = 0x10000100,
    CF_UTF16LE = 0x14000100,
    CF_UTF32BE = 0x18000100,
    CF_UTF32LE = 0x1c000100,
};

static inline uint16_t cf_unit_at(const struct cf_string *string, long index) {
    return string->object.flags & CF_STRING_IS_WIDE ? ((uint16_t *)string->characters)[index]
                                                    : ((uint8_t *)string->characters)[index];
}

static inline struct cf_range cf_whole(const struct cf_string *string) {
    return (struct cf_range){0, string->length};
}

// The character at *index, which moves past it but not past `end`. A lone surrogate is itself.
uint32_t cf_next_character(const struct cf_string *string, long *index, long end);

// For mutable strings.
void cf_append_character(struct cf_string *string, uint32_t character);
[[gnu::format(printf, 2, 3)]] void cf_string_printf(struct cf_string *string, const char *format,
                                                    ...);
void cf_append_description(struct cf_string *string, const void *object);

// Makes a mutable string immutable, and returns it.
struct cf_string *cf_string_freeze(struct cf_string *string);

// Null if the text is not UTF-8.
struct cf_string *cf_string_from_utf8(const char *text);
struct cf_string *cf_permanent_string(const char *text);

// From malloc. A lone surrogate becomes a question mark.
char *cf_string_to_utf8(const struct cf_string *string);
char *cf_describe_as_utf8(const void *object);

struct cf_string *darwin_CFStringCreateMutable(const void *allocator, long limit);
struct cf_string *darwin_CFStringCreateMutableCopy(const void *allocator, long limit,
                                                   const struct cf_string *original);
struct cf_string *darwin_CFStringCreateCopy(const void *allocator,
                                            const struct cf_string *original);
struct cf_string *darwin_CFStringCreateWithSubstring(const void *allocator,
                                                     const struct cf_string *string,
                                                     struct cf_range range);
struct cf_string *darwin_CFStringCreateWithFormatAndArguments(const void *allocator,
                                                              const void *options,
                                                              const struct cf_string *format,
                                                              darwin_va_list list);
struct cf_string *darwin_CFStringCreateWithCString(const void *allocator, const char *text,
                                                   uint32_t encoding);
struct cf_string *darwin_CFStringCreateWithBytes(const void *allocator, const void *bytes,
                                                 long size, uint32_t encoding, BOOL is_external);
long darwin_CFStringGetLength(const struct cf_string *string);
unsigned darwin_CFStringGetCharacterAtIndex(const struct cf_string *string, long index);
void darwin_CFStringAppend(struct cf_string *string, const struct cf_string *added);
void darwin_CFStringReplaceAll(struct cf_string *string, const struct cf_string *replacement);
int darwin_CFStringHasPrefix(const struct cf_string *string, const struct cf_string *prefix);
int darwin_CFStringHasSuffix(const struct cf_string *string, const struct cf_string *suffix);

// unicode.c

enum cf_normal_form { CF_FORM_D, CF_FORM_KD, CF_FORM_C, CF_FORM_KC };

void darwin_CFStringNormalize(struct cf_string *string, long form);
void darwin_CFStringUppercase(struct cf_string *string, const void *locale);
void darwin_CFStringLowercase(struct cf_string *string, const void *locale);
bool is_combining_mark(uint32_t character);
