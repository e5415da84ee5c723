#include "frameworks/core_foundation/error.h"

#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/string.h"

struct cf_error {
    struct cf_object object;
    struct cf_string *domain;
    long code;
    struct cf_dictionary *info;
};

const struct cf_string *darwin_kCFErrorDomainPOSIX, *darwin_kCFErrorDomainOSStatus,
    *darwin_kCFErrorDomainMach, *darwin_kCFErrorDomainCocoa, *darwin_kCFErrorDescriptionKey,
    *darwin_kCFErrorLocalizedDescriptionKey, *darwin_kCFErrorLocalizedFailureReasonKey,
    *darwin_kCFErrorUnderlyingErrorKey;

static struct cf_error *create(const struct cf_string *domain, long code,
                               struct cf_dictionary *info) {
    struct cf_error *error = cf_create(CF_ERROR, sizeof *error);
    error->domain = darwin_CFStringCreateCopy(nullptr, domain);
    error->code = code;
    error->info = info;
    return error;
}

struct cf_error *darwin_CFErrorCreateWithUserInfoKeysAndValues(const void *allocator,
                                                               const struct cf_string *domain,
                                                               long code, const void *const *keys,
                                                               const void *const *values,
                                                               long count) {
    return create(domain, code,
                  darwin_CFDictionaryCreate(allocator, keys, values, count, &cf_object_callbacks,
                                            &cf_object_callbacks));
}

struct cf_error *darwin_CFErrorCreate(const void *allocator, const struct cf_string *domain,
                                      long code, const struct cf_dictionary *info) {
    return info ? create(domain, code, darwin_CFDictionaryCreateCopy(allocator, info))
                : darwin_CFErrorCreateWithUserInfoKeysAndValues(allocator, domain, code, nullptr,
                                                                nullptr, 0);
}

struct cf_error *cf_error_with_text(const struct cf_string *domain, long code, const char *text) {
    const void *key = darwin_kCFErrorLocalizedDescriptionKey;
    const void *value CF_SCOPED = cf_string_from_utf8(text);
    return darwin_CFErrorCreateWithUserInfoKeysAndValues(nullptr, domain, code, &key, &value, 1);
}

size_t darwin_CFErrorGetTypeID() { return CF_ERROR; }
long darwin_CFErrorGetCode(const struct cf_error *error) { return error->code; }
struct cf_string *darwin_CFErrorGetDomain(const struct cf_error *error) { return error->domain; }
void *darwin_CFErrorCopyUserInfo(const struct cf_error *error) {
    return darwin_CFRetain(error->info);
}

static struct cf_string *copy_info(const struct cf_error *error, const struct cf_string *key) {
    return cf_retain_optional(darwin_CFDictionaryGetValue(error->info, key));
}

struct cf_string *darwin_CFErrorCopyFailureReason(const struct cf_error *error) {
    return copy_info(error, darwin_kCFErrorLocalizedFailureReasonKey);
}

struct cf_string *darwin_CFErrorCopyDescription(const struct cf_error *error) {
    struct cf_string *text = copy_info(error, darwin_kCFErrorLocalizedDescriptionKey);
    if (text)
        return text;
    struct cf_string *reason CF_SCOPED = darwin_CFErrorCopyFailureReason(error);
    struct cf_string *detail CF_SCOPED = copy_info(error, darwin_kCFErrorDescriptionKey);
    text = darwin_CFStringCreateMutable(nullptr, 0);
    cf_string_printf(text, "The operation couldn\u2019t be completed. %s", reason ? "" : "(");
    darwin_CFStringAppend(text, reason ? reason : error->domain);
    if (!reason) {
        cf_string_printf(text, " error %ld%s", error->code, detail ? " - " : ".");
        if (detail)
            darwin_CFStringAppend(text, detail);
        cf_append_character(text, ')');
    }
    return cf_string_freeze(text);
}

static void finalize(void *object) {
    struct cf_error *error = object;
    darwin_CFRelease(error->domain);
    darwin_CFRelease(error->info);
}

static bool equal(const void *one, const void *other) {
    const struct cf_error *first = one, *second = other;
    return first->code == second->code && darwin_CFEqual(first->domain, second->domain) &&
           darwin_CFEqual(first->info, second->info);
}

static void describe(const void *object, struct cf_string *onto) {
    const struct cf_error *error = object;
    struct cf_string *text CF_SCOPED = darwin_CFErrorCopyDescription(error);
    cf_string_printf(onto, "Error Domain=");
    darwin_CFStringAppend(onto, error->domain);
    cf_string_printf(onto, " Code=%ld \"", error->code);
    darwin_CFStringAppend(onto, text);
    cf_append_character(onto, '"');
}

void cf_errors_start() {
    cf_operations[CF_ERROR] = (struct cf_operations){"CFError", finalize, equal, nullptr, describe};
    darwin_kCFErrorDomainPOSIX = cf_permanent_string("NSPOSIXErrorDomain");
    darwin_kCFErrorDomainOSStatus = cf_permanent_string("NSOSStatusErrorDomain");
    darwin_kCFErrorDomainMach = cf_permanent_string("NSMachErrorDomain");
    darwin_kCFErrorDomainCocoa = cf_permanent_string("NSCocoaErrorDomain");
    darwin_kCFErrorDescriptionKey = cf_permanent_string("NSDescription");
    darwin_kCFErrorLocalizedDescriptionKey = cf_permanent_string("NSLocalizedDescription");
    darwin_kCFErrorLocalizedFailureReasonKey = cf_permanent_string("NSLocalizedFailureReason");
    darwin_kCFErrorUnderlyingErrorKey = cf_permanent_string("NSUnderlyingError");
}
