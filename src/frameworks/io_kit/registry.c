// A registry with no devices in it. Programs search it for such things as the processor's speed,
// and go on without them.
#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/string.h"

enum { IO_SUCCESS = 0, IO_BAD_ARGUMENT = (int)0xe00002c2 };

// Names the default port where a port is wanted. As an iterator it is what IOKit gives for no
// match.
enum { NO_OBJECT = 0 };

const uint32_t darwin_kIOMainPortDefault = NO_OBJECT;

int darwin_IOMainPort([[maybe_unused]] uint32_t bootstrap_port, uint32_t *port) {
    *port = darwin_kIOMainPortDefault;
    return IO_SUCCESS;
}

static struct cf_dictionary *matching(const char *key, const char *name) {
    CF_SCOPED struct cf_string *key_string = cf_string_from_utf8(key);
    CF_SCOPED struct cf_string *value = name ? cf_string_from_utf8(name) : nullptr;
    if (!value)
        return nullptr;
    struct cf_dictionary *dictionary =
        darwin_CFDictionaryCreateMutable(nullptr, 0, &cf_object_callbacks, &cf_object_callbacks);
    darwin_CFDictionarySetValue(dictionary, key_string, value);
    return dictionary;
}

struct cf_dictionary *darwin_IOServiceMatching(const char *class_name) {
    return matching("IOProviderClass", class_name);
}

struct cf_dictionary *darwin_IOServiceNameMatching(const char *name) {
    return matching("IONameMatch", name);
}

// Each search consumes its dictionary.
uint32_t darwin_IOServiceGetMatchingService([[maybe_unused]] uint32_t port,
                                            struct cf_dictionary *criteria) {
    cf_release_optional(criteria);
    return NO_OBJECT;
}

int darwin_IOServiceGetMatchingServices(uint32_t port, struct cf_dictionary *criteria,
                                        uint32_t *iterator) {
    *iterator = darwin_IOServiceGetMatchingService(port, criteria);
    return criteria ? IO_SUCCESS : IO_BAD_ARGUMENT;
}

// With no objects to be had, whatever these are given is not one.
uintptr_t io_find_nothing() { return NO_OBJECT; }
int io_refuse_object() { return IO_BAD_ARGUMENT; }
