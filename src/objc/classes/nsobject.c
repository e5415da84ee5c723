// NSObject. A method that ignores its selector and needs no later argument leaves them undeclared.
#include "objc/classes/builtin.h"
#include "objc/classes/protocols.h"
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "system/core/translate.h"
#include "system/memory/zones.h"

#include <string.h>

EXPORTED_CLASS nsobject_class;
struct objc_class nsobject_metaclass;
int32_t nsobject_isa_offset[2]; // x86_64 code reads 64 bits

id (*nsobject_describe)(id self);

// For a class, the class itself.
static Class class_by_message(id self) { return (Class)objc_send(self, SELECTOR(class)); }

// Where the receiver's methods are, as far as it admits.
static Class searched_class(id self) {
    return class_has(class_of(self), CLASS_IS_META) ? class_of(self) : class_by_message(self);
}

static Class superclass(id self) { return class_by_message(self)->superclass; }
static int is_equal(id self, SEL, id other) { return self == other; }
static int is_member_of(id self, SEL, Class cls) { return searched_class(self) == cls; }

static int is_kind_of(id self, SEL, Class cls) {
    return class_descends_from(searched_class(self), cls);
}

static int is_subclass_of(Class self, SEL, Class cls) { return class_descends_from(self, cls); }

static int is_ancestor_of(Class self, SEL, id object) {
    return class_descends_from(class_by_message(object), self);
}

static int responds_to(id self, SEL, SEL selector) {
    return darwin_class_respondsToSelector(searched_class(self), selector);
}

static int instances_respond_to(Class self, SEL, SEL selector) {
    return darwin_class_respondsToSelector(self, selector);
}

static int conforms_to(id self, SEL, struct protocol *protocol) {
    return class_or_ancestor_conforms(class_by_message(self), protocol);
}

static void does_not_recognize(id self, SEL, SEL selector) { objc_unrecognized(self, selector); }

static SEL checked(const void *self, SEL selector) {
    if (!selector)
        objc_send_with(self, SELECTOR(does_not_recognize), selector);
    return selector;
}

static IMP method_for(id self, SEL, SEL selector) {
    return darwin_class_getMethodImplementation(class_of(self), checked(self, selector));
}

static IMP instance_method_for(Class self, SEL, SEL selector) {
    return darwin_class_getMethodImplementation(self, checked(self, selector));
}

static id perform(id self, SEL, SEL selector, id first, id second) {
    return darwin_objc_msgSend(self, checked(self, selector), first, second);
}

static void needs_foundation(id self, SEL _cmd) {
    objc_fatal("%c[NSObject %s] not available without CoreFoundation", method_sign(class_of(self)),
               _cmd);
}

static void forward_invocation(id self, SEL, id invocation) {
    SEL selector = (SEL)objc_send(invocation, darwin_sel_registerName("selector"));
    objc_send_with(self, SELECTOR(does_not_recognize), selector);
}

static id description(id self) { return nsobject_describe ? nsobject_describe(self) : nullptr; }
static id debug_description(id self) { return objc_send(self, SELECTOR(description)); }
static id copy(id self) { return objc_send(self, SELECTOR(copy_with_zone)); }
static id mutable_copy(id self) { return objc_send(self, SELECTOR(mutable_copy_with_zone)); }
static int allows_weak(id self) { return !objc_ask(self, SELECTOR(is_deallocating), nullptr); }
static int retain_weak(id self) { return objc_ask(self, SELECTOR(try_retain), nullptr); }

static uintptr_t retain_count(id self) {
    return class_has(class_of(self), CLASS_IS_META) ? UINTPTR_MAX
                                                    : darwin__objc_rootRetainCount(self);
}

static void define_lifetime(Class cls) {
    builtin_method(cls, "+load", method_returning_nil, TYPES_VOID);
    builtin_method(cls, "+initialize", method_returning_nil, TYPES_VOID);
    builtin_method(cls, "+alloc", darwin_objc_allocWithZone, TYPES_OBJECT);
    builtin_method(cls, "+allocWithZone:", darwin__objc_rootAllocWithZone, TYPES_WITH_ZONE);
    builtin_method(cls, "+new", darwin_objc_alloc_init, TYPES_OBJECT);
    builtin_method(cls, "*init", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "-dealloc", darwin_object_dispose, TYPES_VOID);
    builtin_method(cls, "+dealloc", method_returning_nil, TYPES_VOID);
    builtin_method(cls, "-finalize", method_returning_nil, TYPES_VOID);
    builtin_method(cls, "*zone", darwin_malloc_default_zone, "^{_NSZone=}16@0:8");

    builtin_method(cls, "*retain", darwin__objc_rootRetain, TYPES_OBJECT);
    builtin_method(cls, "*release", darwin__objc_rootRelease, "V" TYPES_VOID);
    builtin_method(cls, "*autorelease", darwin__objc_rootAutorelease, TYPES_OBJECT);
    builtin_method(cls, "*retainCount", retain_count, TYPES_UNSIGNED);
    builtin_method(cls, "*_tryRetain", darwin__objc_rootTryRetain, TYPES_BOOL);
    builtin_method(cls, "*_isDeallocating", darwin__objc_rootIsDeallocating, TYPES_BOOL);
    builtin_method(cls, "*allowsWeakReference", allows_weak, TYPES_BOOL);
    builtin_method(cls, "*retainWeakReference", retain_weak, TYPES_BOOL);

    builtin_method(cls, "-copy", copy, TYPES_OBJECT);
    builtin_method(cls, "-mutableCopy", mutable_copy, TYPES_OBJECT);
    builtin_method(cls, "+copy", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "+mutableCopy", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "+copyWithZone:", method_returning_self, TYPES_WITH_ZONE);
    builtin_method(cls, "+mutableCopyWithZone:", method_returning_self, TYPES_WITH_ZONE);
}

static void define_identity(Class cls) {
    builtin_method(cls, "*self", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "-class", darwin_object_getClass, TYPES_CLASS);
    builtin_method(cls, "+class", method_returning_self, TYPES_CLASS);
    builtin_method(cls, "-superclass", superclass, TYPES_CLASS);
    builtin_method(cls, "+superclass", darwin_class_getSuperclass, TYPES_CLASS);
    builtin_method(cls, "*hash", method_returning_self, TYPES_UNSIGNED);
    builtin_method(cls, "*isEqual:", is_equal, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "*isProxy", method_returning_nil, TYPES_BOOL);
    builtin_method(cls, "*isFault", method_returning_nil, TYPES_BOOL);
    builtin_method(cls, "*isMemberOfClass:", is_member_of, TYPES_BOOL_FROM("#"));
    builtin_method(cls, "*isKindOfClass:", is_kind_of, TYPES_BOOL_FROM("#"));
    builtin_method(cls, "+isSubclassOfClass:", is_subclass_of, TYPES_BOOL_FROM("#"));
    builtin_method(cls, "+isAncestorOfObject:", is_ancestor_of, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "*conformsToProtocol:", conforms_to, TYPES_BOOL_FROM("@"));
    builtin_method(cls, "*description", description, TYPES_OBJECT);
    builtin_method(cls, "*debugDescription", debug_description, TYPES_OBJECT);
}

static void define_messaging(Class cls) {
    builtin_method(cls, "*respondsToSelector:", responds_to, TYPES_BOOL_FROM(":"));
    builtin_method(cls, "+instancesRespondToSelector:", instances_respond_to, TYPES_BOOL_FROM(":"));
    builtin_method(cls, "*methodForSelector:", method_for, "^?24@0:8:16");
    builtin_method(cls, "+instanceMethodForSelector:", instance_method_for, "^?24@0:8:16");
    builtin_method(cls, "*performSelector:", perform, TYPES_OBJECT_FROM(":"));
    builtin_method(cls, "*performSelector:withObject:", perform, "@32@0:8:16@24");
    builtin_method(cls, "*performSelector:withObject:withObject:", perform, "@40@0:8:16@24@32");
    builtin_method(cls, "+resolveClassMethod:", method_returning_nil, TYPES_BOOL_FROM(":"));
    builtin_method(cls, "+resolveInstanceMethod:", method_returning_nil, TYPES_BOOL_FROM(":"));
    builtin_method(cls, "*forwardingTargetForSelector:", method_returning_nil,
                   TYPES_OBJECT_FROM(":"));
    builtin_method(cls, "*methodSignatureForSelector:", needs_foundation, TYPES_OBJECT_FROM(":"));
    builtin_method(cls, "+instanceMethodSignatureForSelector:", needs_foundation,
                   TYPES_OBJECT_FROM(":"));
    builtin_method(cls, "*forwardInvocation:", forward_invocation, "v24@0:8@16");
    builtin_method(cls, "*doesNotRecognizeSelector:", does_not_recognize, "v24@0:8:16");
}

// NSObject's protocol declares some of its instance methods, and four of them as properties.
static void define_protocol(Class cls) {
    static const char required[] =
        "isEqual:\0class\0self\0performSelector:\0performSelector:withObject:\0"
        "performSelector:withObject:withObject:\0isProxy\0isKindOfClass:\0isMemberOfClass:\0"
        "conformsToProtocol:\0respondsToSelector:\0retain\0release\0autorelease\0retainCount\0"
        "zone\0hash\0superclass\0description\0";
    static const struct {
        char name[20], attributes[20];
    } properties[] = {
        {"hash", "Q,R"},
        {"superclass", "#,R"},
        {"description", "@\"NSString\",R,C"},
        {"debugDescription", "@\"NSString\",?,R,C"},
    };
    struct protocol *protocol = darwin_objc_allocateProtocol("NSObject");
    for (const char *name = required; *name; name += strlen(name) + 1) {
        const struct objc_method *method = class_own_method(cls, selector_named(name));
        darwin_protocol_addMethodDescription(protocol, method->name, method->types, true, true);
    }
    darwin_protocol_addMethodDescription(protocol, selector_named("debugDescription"), TYPES_OBJECT,
                                         false, true);
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        struct objc_property_attribute type_and_rest = {"T", properties[i].attributes};
        darwin_protocol_addProperty(protocol, properties[i].name, &type_and_rest, 1, true, true);
        darwin_class_addProperty(cls, properties[i].name, &type_and_rest, 1);
    }
    darwin_objc_registerProtocol(protocol);
    darwin_class_addProtocol(cls, protocol);
}

void nsobject_define() {
    static struct objc_ivar isa;
    isa = (struct objc_ivar){nsobject_isa_offset, "isa", "#", .alignment_log2 = 3,
                             .size = sizeof(Class)};

    Class cls = NSOBJECT_CLASS;
    builtin_class(cls, &nsobject_metaclass, nullptr, "NSObject");
    vector_push(&state_of(cls)->ivars, &isa);
    define_messaging(cls);
    define_identity(cls);
    define_lifetime(cls);
    define_protocol(cls);
}
