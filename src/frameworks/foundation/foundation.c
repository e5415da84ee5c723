// What joins CoreFoundation's objects to the Objective-C runtime: bridging, descriptions, pools and
// names.
#include "frameworks/foundation/foundation.h"

#include "objc/classes/registry.h"
#include "objc/messages/send.h"
#include "objc/objects/object.h"

struct autorelease_pool {
    struct objc_object object;
    void *token;
};

EXPORTED_CLASS nsautoreleasepool_class;

id autoreleased(void *object) { return darwin_objc_autorelease(object); }

id formatted_string(const struct cf_string *format, darwin_va_list list) {
    return autoreleased(
        darwin_CFStringCreateWithFormatAndArguments(nullptr, nullptr, format, list));
}

static id describe_any_object(id self) {
    struct cf_string *text = darwin_CFStringCreateMutable(nullptr, 0);
    const char *name = darwin_class_getName((Class)objc_send(self, SELECTOR(class)));
    if (class_has(class_of(self), CLASS_IS_META))
        cf_string_printf(text, "%s", name);
    else
        cf_string_printf(text, "<%s: %p>", name, (void *)self);
    return autoreleased(cf_string_freeze(text));
}

static id describe_bridged(id self) { return autoreleased(darwin_CFCopyDescription(self)); }

static int is_equal_bridged(id self, SEL, id other) { return other && darwin_CFEqual(self, other); }

void define_bridged_methods(Class cls) {
    builtin_method(cls, "-retain", darwin_CFRetain, TYPES_OBJECT);
    builtin_method(cls, "-release", darwin_CFRelease, "V" TYPES_VOID);
    builtin_method(cls, "-retainCount", darwin_CFGetRetainCount, TYPES_UNSIGNED);
    builtin_method(cls, "-_tryRetain", cf_try_retain, TYPES_BOOL);
    builtin_method(cls, "-_isDeallocating", cf_is_deallocating, TYPES_BOOL);
    builtin_method(cls, "-hash", darwin_CFHash, TYPES_UNSIGNED);
    builtin_method(cls, "-isEqual:", is_equal_bridged, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "-description", describe_bridged, TYPES_OBJECT);
}

static id pool_init(struct autorelease_pool *self) {
    self->token = darwin_objc_autoreleasePoolPush();
    return &self->object;
}

static void pool_release(struct autorelease_pool *self) {
    if (self->token)
        darwin_objc_autoreleasePoolPop(self->token);
    darwin_object_dispose(&self->object);
}

static void define_pool_class() {
    Class cls = &nsautoreleasepool_class;
    builtin_class(cls, nullptr, NSOBJECT_CLASS, "NSAutoreleasePool");
    state_of(cls)->instance_size = sizeof(struct autorelease_pool);
    builtin_method(cls, "-init", pool_init, TYPES_OBJECT);
    builtin_method(cls, "-release", pool_release, "V" TYPES_VOID);
    builtin_method(cls, "-drain", pool_release, TYPES_VOID);
}

void foundation_define_classes() {
    nsobject_describe = describe_any_object;
    builtin_library(
        "/System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation");
    builtin_class(&cf_object_class, nullptr, NSOBJECT_CLASS, "__NSCFType");
    define_bridged_methods(&cf_object_class);
    define_exception_class();
    builtin_library("/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation");
    define_string_classes();
    define_pool_class();
    define_process_info_class();
}

id darwin_NSStringFromClass(Class cls) {
    return cls ? autoreleased(cf_string_from_utf8(darwin_class_getName(cls))) : nullptr;
}

id darwin_NSStringFromSelector(SEL selector) {
    return selector ? autoreleased(cf_string_from_utf8(selector)) : nullptr;
}

Class darwin_NSClassFromString(const struct cf_string *name) {
    return name ? darwin_objc_getClass(utf8_string(name)) : nullptr;
}

SEL darwin_NSSelectorFromString(const struct cf_string *name) {
    return name ? darwin_sel_registerName(utf8_string(name)) : nullptr;
}
