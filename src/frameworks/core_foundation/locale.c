// A locale is an identifier such as en_US. The user's comes from the environment, since Linux keeps
// no other preference.
#include "frameworks/core_foundation/locale.h"

#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/string.h"
#include "system/core/errors.h"
#include "system/core/translate.h"

#include <stdlib.h>
#include <string.h>

const struct cf_string *darwin_kCFLocaleIdentifier, *darwin_kCFLocaleLanguageCode,
    *darwin_kCFLocaleCountryCode;

static struct cf_string *string_from(const char *text, size_t length) {
    return darwin_CFStringCreateWithBytes(nullptr, text, length, CF_ASCII, false);
}

static struct cf_locale *create(const char *identifier, size_t length) {
    struct cf_locale *locale = cf_create(CF_LOCALE, sizeof *locale);
    locale->identifier = string_from(identifier, length);
    size_t part = strcspn(identifier, "_-.@");
    locale->language = string_from(identifier, part);
    // A script, of four letters, may come before the country.
    for (identifier += part; *identifier == '_' || *identifier == '-'; identifier += part) {
        part = strcspn(++identifier, "_-.@");
        if (!locale->country && (part == 2 || part == 3))
            locale->country = string_from(identifier, part);
    }
    return locale;
}

struct cf_locale *darwin_CFLocaleCreate([[maybe_unused]] const void *allocator,
                                        const struct cf_string *identifier) {
    char *text = identifier ? cf_string_to_utf8(identifier) : nullptr;
    struct cf_locale *locale = text ? create(text, strlen(text)) : nullptr;
    free(text);
    return locale;
}

struct cf_locale *darwin_CFLocaleCreateCopy([[maybe_unused]] const void *allocator,
                                            const struct cf_locale *locale) {
    return darwin_CFRetain(locale);
}

struct cf_locale *darwin_CFLocaleCopyCurrent() {
    static const char variables[][12] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    const char *name = nullptr;
    for (size_t i = 0; i < COUNT_OF(variables) && !(name && *name); i++)
        name = getenv(variables[i]);
    if (!name || *name < 'a' || *name > 'z') // C or POSIX
        name = "en_US";
    return create(name, strcspn(name, ".@"));
}

struct cf_array *darwin_CFLocaleCopyPreferredLanguages() {
    struct cf_locale *locale CF_SCOPED = darwin_CFLocaleCopyCurrent();
    struct cf_string *tag CF_SCOPED =
        darwin_CFStringCreateMutableCopy(nullptr, 0, locale->language);
    if (locale->country) {
        cf_append_character(tag, '-');
        darwin_CFStringAppend(tag, locale->country);
    }
    const void *tags[] = {cf_string_freeze(tag)};
    return darwin_CFArrayCreate(nullptr, tags, 1, &cf_object_callbacks);
}

size_t darwin_CFLocaleGetTypeID() { return CF_LOCALE; }

struct cf_string *darwin_CFLocaleGetIdentifier(const struct cf_locale *locale) {
    return locale->identifier;
}

const void *darwin_CFLocaleGetValue(const struct cf_locale *locale, const struct cf_string *key) {
    if (darwin_CFEqual(key, darwin_kCFLocaleIdentifier))
        return locale->identifier;
    if (darwin_CFEqual(key, darwin_kCFLocaleLanguageCode))
        return locale->language;
    if (darwin_CFEqual(key, darwin_kCFLocaleCountryCode))
        return locale->country;
    stop_program("CFLocaleGetValue: %s is not implemented", cf_string_to_utf8(key));
}

bool cf_locale_speaks(const struct cf_locale *locale, const char *language) {
    struct cf_string *wanted CF_SCOPED = cf_string_from_utf8(language);
    return darwin_CFEqual(locale->language, wanted);
}

static void finalize(void *object) {
    struct cf_locale *locale = object;
    darwin_CFRelease(locale->identifier);
    darwin_CFRelease(locale->language);
    cf_release_optional(locale->country);
}

static bool equal(const void *one, const void *other) {
    return darwin_CFEqual(darwin_CFLocaleGetIdentifier(one), darwin_CFLocaleGetIdentifier(other));
}

void cf_locales_start() {
    cf_operations[CF_LOCALE] = (struct cf_operations){"CFLocale", finalize, equal};
    darwin_kCFLocaleIdentifier = cf_permanent_string("kCFLocaleIdentifierKey");
    darwin_kCFLocaleLanguageCode = cf_permanent_string("kCFLocaleLanguageCodeKey");
    darwin_kCFLocaleCountryCode = cf_permanent_string("kCFLocaleCountryCodeKey");
}
