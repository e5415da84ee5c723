// NSString. Every instance is a CoreFoundation string.
#include "frameworks/core_foundation/data.h"
#include "frameworks/foundation/foundation.h"
#include "objc/messages/send.h"
#include "system/core/errors.h"

#include <string.h>

typedef const struct cf_string *string;

EXPORTED_CLASS nsstring_class;
struct objc_class nsstring_metaclass;

const char *utf8_string(string self) {
    if (!(self->object.flags & CF_STRING_IS_WIDE))
        return self->characters;
    char *text = cf_string_to_utf8(self);
    autoreleased(darwin_CFDataCreateWithBytesNoCopy(nullptr, text, strlen(text), nullptr));
    return text;
}

// An empty string stands in until an initializer replaces it.
static string allocate(Class self) {
    if (self != &nsstring_class)
        stop_program("+[%s alloc]: subclasses of NSString are not implemented",
                     darwin_class_getName(self));
    return cf_string_from_utf8("");
}

static string replacing(string self, string replacement) {
    darwin_CFRelease(self);
    return replacement;
}

static string init_with_utf8(string self, SEL, const char *text) {
    return replacing(self, cf_string_from_utf8(text));
}

string init_with_format(string self, SEL, string format, darwin_va_list list) {
    return replacing(self,
                     darwin_CFStringCreateWithFormatAndArguments(nullptr, nullptr, format, list));
}

static id string_with_utf8(Class, SEL, const char *text) {
    return autoreleased(cf_string_from_utf8(text));
}

id string_with_format(Class, SEL, string format, darwin_va_list list) {
    return formatted_string(format, list);
}

static unsigned character_at(string self, SEL, long index) {
    return darwin_CFStringGetCharacterAtIndex(self, index);
}

static int has_prefix(string self, SEL, string prefix) {
    return darwin_CFStringHasPrefix(self, prefix);
}

static int has_suffix(string self, SEL, string suffix) {
    return darwin_CFStringHasSuffix(self, suffix);
}

static int is_equal_to(string self, SEL, string other) {
    return other && darwin_CFEqual(self, other);
}

static string copy(string self) { return darwin_CFStringCreateCopy(nullptr, self); }

static id appending(string self, SEL, string added) {
    struct cf_string *joined = darwin_CFStringCreateMutableCopy(nullptr, 0, self);
    darwin_CFStringAppend(joined, added);
    return autoreleased(cf_string_freeze(joined));
}

void define_string_classes() {
    Class cls = &nsstring_class;
    builtin_class(cls, &nsstring_metaclass, NSOBJECT_CLASS, "NSString");
    define_bridged_methods(cls);
    builtin_method(cls, "+allocWithZone:", allocate, TYPES_WITH_ZONE);
    builtin_method(cls, "+stringWithUTF8String:", string_with_utf8, TYPES_OBJECT_FROM("r*"));
    builtin_method(cls, "+stringWithFormat:", string_with_format_entry, TYPES_OBJECT_FROM("@"));
    builtin_method(cls, "-initWithUTF8String:", init_with_utf8, TYPES_OBJECT_FROM("r*"));
    builtin_method(cls, "-initWithFormat:", init_with_format_entry, TYPES_OBJECT_FROM("@"));
    builtin_method(cls, "-initWithFormat:arguments:", init_with_format, "@32@0:8@16*24");
    builtin_method(cls, "-description", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "-copyWithZone:", copy, TYPES_WITH_ZONE);
    builtin_method(cls, "-length", darwin_CFStringGetLength, TYPES_UNSIGNED);
    builtin_method(cls, "-characterAtIndex:", character_at, "S24@0:8Q16");
    builtin_method(cls, "-UTF8String", utf8_string, "r*16@0:8");
    builtin_method(cls, "-isEqualToString:", is_equal_to, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "-hasPrefix:", has_prefix, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "-hasSuffix:", has_suffix, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "-stringByAppendingString:", appending, TYPES_OBJECT_FROM("@"));

    builtin_class(&cf_string_class, nullptr, cls, "__NSCFString");
    builtin_class(&darwin___CFConstantStringClassReference, nullptr, &cf_string_class,
                  "__NSCFConstantString");
    builtin_immortal(&darwin___CFConstantStringClassReference);
}
