// libobjc's own classes besides NSObject: protocols, blocks and dispatch objects.
#include "objc/classes/builtin.h"

#include "objc/classes/protocols.h"
#include "objc/classes/registry.h"
#include "objc/messages/selectors.h"
#include "objc/objects/object.h"
#include "objc/support/locks.h"
#include "system/blocks/blocks.h"
#include "system/dispatch/dispatch.h"

EXPORTED_CLASS protocol_class;
struct objc_class protocol_metaclass;

static struct objc_image *current_library;
static void (*postponed_definitions)();

bool is_exported_class(Class cls) {
    extern struct objc_class __start_exported_classes[], __stop_exported_classes[];
    for (Class each = __start_exported_classes; each < __stop_exported_classes; each++)
        if (each == cls)
            return true;
    return false;
}

void builtin_library(const char *path) {
    current_library = objc_allocate(sizeof *current_library);
    current_library->path = path;
    vector_push(&objc_images, current_library);
}

void builtin_class(Class cls, Class meta, Class superclass, const char *name) {
    class_make_pair(cls, meta ? meta : objc_allocate(sizeof *meta), superclass, name);
    class_register(current_library, cls);
}

void builtin_method(Class cls, const char *name, void *function, const char *types) {
    SEL selector = selector_named(name + 1);
    if (name[0] != '+')
        class_append_method(cls, selector, function, types)->is_stock = cls == NSOBJECT_CLASS;
    if (name[0] != '-')
        class_append_method(cls->isa, selector, function, types)->is_stock = cls == NSOBJECT_CLASS;
}

id method_returning_self(id self) { return self; }
id method_returning_nil() { return nullptr; }
static int method_returning_yes() { return true; }
static uintptr_t endless_retain_count() { return UINTPTR_MAX; }

void builtin_immortal(Class cls) {
    builtin_method(cls, "-retain", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "-release", method_returning_nil, "V" TYPES_VOID);
    builtin_method(cls, "-autorelease", method_returning_self, TYPES_OBJECT);
    builtin_method(cls, "-retainCount", endless_retain_count, TYPES_UNSIGNED);
    builtin_method(cls, "-_tryRetain", method_returning_yes, TYPES_BOOL);
    builtin_method(cls, "-_isDeallocating", method_returning_nil, TYPES_BOOL);
}

static int protocol_conforms_to(struct protocol *self, SEL, struct protocol *other) {
    return darwin_protocol_conformsToProtocol(self, other);
}

static void define_protocol_class() {
    builtin_class(PROTOCOL_CLASS, &protocol_metaclass, NSOBJECT_CLASS, "Protocol");
    builtin_immortal(PROTOCOL_CLASS);
    builtin_method(PROTOCOL_CLASS, "-name", darwin_protocol_getName, "r*16@0:8");
    builtin_method(PROTOCOL_CLASS, "-conformsTo:", protocol_conforms_to, TYPES_BOOL_FROM("@"));
}

static void invoke_block(const void *block) { block_call(block); }
static uintptr_t block_retain_count() { return 1; }

static void define_block_classes() {
    static struct objc_class block_class;
    builtin_class(&block_class, nullptr, NSOBJECT_CLASS, "NSBlock");
    builtin_method(&block_class, "-copy", darwin__Block_copy, TYPES_OBJECT);
    builtin_method(&block_class, "-copyWithZone:", darwin__Block_copy, TYPES_WITH_ZONE);
    builtin_method(&block_class, "-invoke", invoke_block, TYPES_VOID);

    Class stack = (Class)darwin__NSConcreteStackBlock,
          global = (Class)darwin__NSConcreteGlobalBlock;
    builtin_class(stack, nullptr, &block_class, "__NSStackBlock__");
    builtin_immortal(stack);
    builtin_class(global, nullptr, &block_class, "__NSGlobalBlock__");
    builtin_immortal(global);

    Class heap = (Class)darwin__NSConcreteMallocBlock;
    builtin_class(heap, nullptr, &block_class, "__NSMallocBlock__");
    builtin_method(heap, "-retain", darwin__Block_copy, TYPES_OBJECT);
    builtin_method(heap, "-release", darwin__Block_release, "V" TYPES_VOID);
    builtin_method(heap, "-retainCount", block_retain_count, TYPES_UNSIGNED);
    builtin_method(heap, "-_tryRetain", darwin__Block_tryRetain, TYPES_BOOL);
    builtin_method(heap, "-_isDeallocating", darwin__Block_isDeallocating, TYPES_BOOL);

    static struct block_callbacks callbacks;
    callbacks.size = sizeof callbacks;
    callbacks.retain = (void *)darwin_objc_retain;
    callbacks.release = (void *)darwin_objc_release;
    callbacks.destruct_instance = (void *)darwin_objc_destructInstance;
    darwin__Block_use_RR2(&callbacks);
}

static id retain_dispatch_object(id self) {
    darwin_dispatch_retain(self);
    return self;
}

static int try_retain_dispatch_object(id self) { return dispatch_try_retain(self); }

// A weak reference to one that is going is cleared in time, so it may always be formed.
static void define_dispatch_class() {
    Class cls = (Class)dispatch_object_class;
    builtin_class(cls, nullptr, NSOBJECT_CLASS, "OS_dispatch_object");
    builtin_method(cls, "-retain", retain_dispatch_object, TYPES_OBJECT);
    builtin_method(cls, "-release", darwin_dispatch_release, "V" TYPES_VOID);
    builtin_method(cls, "-_tryRetain", try_retain_dispatch_object, TYPES_BOOL);
    builtin_method(cls, "-_isDeallocating", method_returning_nil, TYPES_BOOL);
    dispatch_destruct_object = (void *)darwin_objc_destructInstance;
    dispatch_pop_autorelease_pool = darwin_objc_autoreleasePoolPop;
    dispatch_push_autorelease_pool = darwin_objc_autoreleasePoolPush;
}

// Images that are already loaded may have categories on the new classes.
static void run_definitions(void (*define)()) {
    HOLD(RUNTIME_LOCK);
    size_t first = objc_images.count;
    define();
    for (size_t i = first; i < objc_images.count; i++)
        FOR_EACH (Class, cls, ((struct objc_image *)objc_images.items[i])->classes)
            categories_attach_waiting(cls);
}

void builtin_classes_add(void (*define)()) {
    if (current_library)
        run_definitions(define);
    else
        postponed_definitions = define;
}

void builtin_classes_start() {
    HOLD(RUNTIME_LOCK);
    builtin_library("/usr/lib/libobjc.A.dylib");
    nsobject_define();
    define_protocol_class();
    define_block_classes();
    define_dispatch_class();
    if (postponed_definitions)
        run_definitions(postponed_definitions);
}
