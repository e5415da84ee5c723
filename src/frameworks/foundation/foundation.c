// NSLog, descriptions, NSAutoreleasePool and NSProcessInfo.
#include "frameworks/foundation/foundation.h"

#include "mydyld/loader.h"
#include "objc/classes/registry.h"
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "system/sysctl/sysctl.h"
#include "system/threads/threads.h"
#include "system/time/calendar.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct autorelease_pool {
    struct objc_object object;
    void *token;
};

struct objc_class nsautoreleasepool_class, nsprocessinfo_class;

id autoreleased(void *object) { return darwin_objc_autorelease(object); }

id formatted_string(const struct cf_string *format, darwin_va_list list) {
    return autoreleased(darwin_CFStringCreateWithFormatAndArguments(NULL, NULL, format, list));
}

static const char *process_name(void) { return *loader_program()->vars.progname; }

void foundation_log(const char *text) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char stamp[32], *line;
    strftime(stamp, sizeof stamp, "%F %T", darwin_localtime_r(&now.tv_sec, &(struct tm){0}));
    uint64_t thread;
    darwin_pthread_threadid_np(NULL, &thread);
    bool has_newline = *text && text[strlen(text) - 1] == '\n';
    int length = asprintf(&line, "%s.%03ld %s[%d:%" PRIu64 "] %s%s", stamp, now.tv_nsec / 1000000,
                          process_name(), getpid(), thread, text, has_newline ? "" : "\n");
    if (length < 0)
        return;
    // One write, so that the lines of several threads do not mix.
    for (ssize_t done = 0, written = 1; done < length && written > 0; done += written)
        written = TEMP_FAILURE_RETRY(write(STDERR_FILENO, line + done, length - done));
    free(line);
}

void darwin_NSLogv(const struct cf_string *format, darwin_va_list list) {
    if (!format)
        return;
    int saved_errno = errno;
    void *pool = darwin_objc_autoreleasePoolPush();
    char *text = cf_string_to_utf8((struct cf_string *)formatted_string(format, list));
    foundation_log(text);
    free(text);
    darwin_objc_autoreleasePoolPop(pool);
    errno = saved_errno;
}

static id describe_any_object(id self) {
    struct cf_string *text = darwin_CFStringCreateMutable(NULL, 0);
    const char *name = darwin_class_getName((Class)objc_send(self, SELECTOR(class)));
    if (class_has(class_of(self), CLASS_IS_META))
        cf_string_printf(text, "%s", name);
    else
        cf_string_printf(text, "<%s: %p>", name, (void *)self);
    return autoreleased(cf_string_freeze(text));
}

static id describe_bridged(id self) { return autoreleased(darwin_CFCopyDescription(self)); }

static int is_equal_bridged(id self, SEL selector, id other) {
    (void)selector;
    return other && darwin_CFEqual(self, other);
}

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

static void define_pool_class(void) {
    Class cls = &nsautoreleasepool_class;
    builtin_class(cls, NULL, NSOBJECT_CLASS, "NSAutoreleasePool");
    state_of(cls)->instance_size = sizeof(struct autorelease_pool);
    builtin_method(cls, "-init", pool_init, TYPES_OBJECT);
    builtin_method(cls, "-release", pool_release, "V" TYPES_VOID);
    builtin_method(cls, "-drain", pool_release, TYPES_VOID);
}

static id shared_process_info(void) {
    static struct objc_object shared;
    shared.isa = (uintptr_t)&nsprocessinfo_class;
    return &shared;
}

static id process_name_string(void) { return autoreleased(cf_string_from_utf8(process_name())); }

static id version_string(void) {
    return autoreleased(
        cf_string_from_utf8("Version " PRESENTED_PRODUCT_VERSION " (Build " PRESENTED_BUILD ")"));
}

struct version {
    long major, minor, patch;
};

static struct version version(void) {
    return (struct version){PRESENTED_MAJOR, PRESENTED_MINOR, PRESENTED_PATCH};
}

static void define_process_info_class(void) {
    Class cls = &nsprocessinfo_class;
    builtin_class(cls, NULL, NSOBJECT_CLASS, "NSProcessInfo");
    builtin_immortal(cls);
    builtin_method(cls, "+processInfo", shared_process_info, TYPES_OBJECT);
    builtin_method(cls, "-processName", process_name_string, TYPES_OBJECT);
    builtin_method(cls, "-processIdentifier", getpid, "i16@0:8");
    builtin_method(cls, "-operatingSystemVersionString", version_string, TYPES_OBJECT);
    builtin_method(cls, "-operatingSystemVersion", version, "{?=qqq}16@0:8");
}

void foundation_define_classes(void) {
    nsobject_describe = describe_any_object;
    builtin_library(
        "/System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation");
    builtin_class(&cf_object_class, NULL, NSOBJECT_CLASS, "__NSCFType");
    define_bridged_methods(&cf_object_class);
    define_exception_class();
    builtin_library("/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation");
    define_string_classes();
    define_pool_class();
    define_process_info_class();
}

id darwin_NSStringFromClass(Class cls) {
    return cls ? autoreleased(cf_string_from_utf8(darwin_class_getName(cls))) : NULL;
}

id darwin_NSStringFromSelector(SEL selector) {
    return selector ? autoreleased(cf_string_from_utf8(selector)) : NULL;
}

Class darwin_NSClassFromString(const struct cf_string *name) {
    return name ? darwin_objc_getClass(utf8_string(name)) : NULL;
}

SEL darwin_NSSelectorFromString(const struct cf_string *name) {
    return name ? darwin_sel_registerName(utf8_string(name)) : NULL;
}
