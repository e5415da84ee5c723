// NSException, and what becomes of one that nobody catches.
#include "frameworks/foundation/foundation.h"
#include "objc/exceptions/exceptions.h"
#include "objc/messages/send.h"
#include "objc/objects/object.h"

#include <stdio.h>

struct exception {
    struct objc_object object;
    id name, reason, info;
};

EXPORTED_CLASS nsexception_class;
struct objc_class nsexception_metaclass;
struct exception_type nsexception_type;

const struct cf_string *darwin_NSGenericException, *darwin_NSInvalidArgumentException,
    *darwin_NSRangeException, *darwin_NSInternalInconsistencyException;

static exception_handler *program_handler;

static id name_of(const struct exception *self) { return self->name; }
static id reason_of(const struct exception *self) { return self->reason; }
static id info_of(const struct exception *self) { return self->info; }
static id describe(const struct exception *self) {
    return self->reason ? self->reason : self->name;
}

static id init(struct exception *self, SEL, const void *name, id reason, id info) {
    self->name = objc_send(name, SELECTOR(copy));
    self->reason = objc_send(reason, SELECTOR(copy));
    self->info = darwin_objc_retain(info);
    return &self->object;
}

static void deallocate(struct exception *self) {
    darwin_objc_release(self->name);
    darwin_objc_release(self->reason);
    darwin_objc_release(self->info);
    darwin_object_dispose(&self->object);
}

static id create(Class self, SEL _cmd, const void *name, id reason, id info) {
    struct exception *exception = (struct exception *)objc_send(self, SELECTOR(alloc));
    return autoreleased(init(exception, _cmd, name, reason, info));
}

void raise_format(Class self, SEL _cmd, id name, const struct cf_string *format,
                  darwin_va_list list) {
    darwin_objc_exception_throw(create(self, _cmd, name, formatted_string(format, list), nullptr));
}

static void raise_unrecognized(const char *message) {
    foundation_log(message);
    darwin_objc_exception_throw(create(&nsexception_class, nullptr,
                                       darwin_NSInvalidArgumentException,
                                       autoreleased(cf_string_from_utf8(message)), nullptr));
}

static void report_uncaught(id object) {
    if (program_handler)
        program_handler(object);
    const struct exception *exception = (struct exception *)object;
    char *text;
    int length;
    if (class_descends_from(darwin_object_getClass(object), &nsexception_class))
        length =
            asprintf(&text, "*** Terminating app due to uncaught exception '%s', reason: '%s'",
                     cf_describe_as_utf8(exception->name), cf_describe_as_utf8(exception->reason));
    else
        length = asprintf(&text, "*** Terminating app due to uncaught exception of class '%s'",
                          darwin_object_getClassName(object));
    if (length >= 0)
        foundation_log(text);
}

void darwin_NSSetUncaughtExceptionHandler(exception_handler *handler) { program_handler = handler; }
exception_handler *darwin_NSGetUncaughtExceptionHandler() { return program_handler; }

void define_exception_class() {
    Class cls = &nsexception_class;
    builtin_class(cls, &nsexception_metaclass, NSOBJECT_CLASS, "NSException");
    state_of(cls)->instance_size = sizeof(struct exception);
    builtin_method(cls, "+exceptionWithName:reason:userInfo:", create, "@40@0:8@16@24@32");
    builtin_method(cls, "+raise:format:", raise_format_entry, "v32@0:8@16@24");
    builtin_method(cls, "-initWithName:reason:userInfo:", init, "@40@0:8@16@24@32");
    builtin_method(cls, "-dealloc", deallocate, TYPES_VOID);
    builtin_method(cls, "-name", name_of, TYPES_OBJECT);
    builtin_method(cls, "-reason", reason_of, TYPES_OBJECT);
    builtin_method(cls, "-userInfo", info_of, TYPES_OBJECT);
    builtin_method(cls, "-description", describe, TYPES_OBJECT);
    builtin_method(cls, "-raise", darwin_objc_exception_throw, TYPES_VOID);
    nsexception_type = exception_type_for(cls);

    darwin_NSGenericException = cf_permanent_string("NSGenericException");
    darwin_NSInvalidArgumentException = cf_permanent_string("NSInvalidArgumentException");
    darwin_NSRangeException = cf_permanent_string("NSRangeException");
    darwin_NSInternalInconsistencyException =
        cf_permanent_string("NSInternalInconsistencyException");
    objc_unrecognized_handler = raise_unrecognized;
    darwin_objc_setUncaughtExceptionHandler(report_uncaught);
}
