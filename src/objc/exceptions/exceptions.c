// An Objective-C exception is a C++ exception whose type_info has a vtable of ours, so libc++abi
// does the throwing, matching and catching. A program with no handlers does not load it.
#include "objc/exceptions/exceptions.h"
#include "mydyld/dyld.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"

struct thrown {
    id object;
    struct exception_type type;
};

typedef void terminate_handler();

static struct {
    void *(*allocate_exception)(size_t size);
    void (*throw)(void *thrown, const void *type, void (*destructor)(void *));
    void (*rethrow)();
    void *(*begin_catch)(void *unwind_header);
    void (*end_catch)();
    const struct exception_type *(*current_exception_type)();
    int (*personality)(int version, int actions, uint64_t kind, void *unwind_header, void *context);
    terminate_handler *terminate, *default_terminate_handler;
    void *_Atomic library;
    _Atomic bool is_loaded;
} cxx;

// Laid out as that of libc++abi's __shim_type_info.
struct {
    ptrdiff_t offset_to_top;
    const void *dynamic_type;
    void (*unused[4])();
    bool (*can_catch)(const struct exception_type *, const struct exception_type *, void **);
} darwin_objc_ehtype_vtable;

struct exception_type darwin_OBJC_EHTYPE_id;

typedef id exception_preprocessor(id exception);
typedef int exception_matcher(Class caught, id exception);

static exception_preprocessor *preprocessor;
static exception_matcher *matcher;
static exception_handler *uncaught_handler;

struct exception_type exception_type_for(Class cls) {
    return (struct exception_type){darwin_objc_ehtype_vtable.unused,
                                   cls ? darwin_class_getName(cls) : "id", cls};
}

static bool is_objc_type(const struct exception_type *type) {
    return type && type->vtable == darwin_objc_ehtype_vtable.unused;
}

static id leave_unchanged(id exception) { return exception; }
static void ignore_uncaught([[maybe_unused]] id exception) {}

static int is_kind_of(Class caught, id exception) {
    return class_descends_from(darwin_object_getClass(exception), caught);
}

// `*caught` points at the thrown structure, and becomes what the handler receives.
static bool can_catch(const struct exception_type *handler, const struct exception_type *type,
                      void **caught) {
    if (!is_objc_type(type)) {
        TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: skipping catch(?)");
        return false;
    }
    id object = ((struct thrown *)*caught)->object;
    bool matches =
        handler == &darwin_OBJC_EHTYPE_id || (handler->cls && matcher(handler->cls, object));
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: %scatch(%s)", matches ? "" : "skipping ", handler->name);
    if (matches)
        *caught = object;
    return matches;
}

void exceptions_start() {
    darwin_objc_ehtype_vtable.can_catch = can_catch;
    darwin_OBJC_EHTYPE_id = exception_type_for(nullptr);
    preprocessor = leave_unchanged;
    matcher = is_kind_of;
    uncaught_handler = ignore_uncaught;
}

static void on_terminate() {
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: terminating");
    const struct exception_type *type = cxx.current_exception_type();
    if (is_objc_type(type))
        uncaught_handler(((struct thrown *)((char *)type - offsetof(struct thrown, type)))->object);
    cxx.default_terminate_handler();
}

static void *open_cxx_runtime() {
    enum { LAZY_AND_LOCAL = 0x1 | 0x4 };
    if (!cxx.library)
        cxx.library = darwin_dlopen("/usr/lib/libc++abi.dylib", LAZY_AND_LOCAL);
    return cxx.library;
}

static void *cxx_symbol(const char *name) {
    void *library = open_cxx_runtime();
    void *address = library ? darwin_dlsym(library, name) : nullptr;
    if (!address)
        objc_fatal("exceptions need %s from /usr/lib/libc++abi.dylib, which is missing", name);
    return address;
}

// On macOS ours is set at launch, so a handler that the program has set since replaces it.
static void set_terminate_handler() {
    terminate_handler *(*get)() = cxx_symbol("_ZSt13get_terminatev");
    terminate_handler *(*set)(terminate_handler *) = cxx_symbol("_ZSt13set_terminatePFvvE");
    terminate_handler *current = get();
    if (darwin_dyld_image_header_containing_address(current) ==
        darwin_dyld_image_header_containing_address(get)) {
        cxx.default_terminate_handler = current;
        set(on_terminate);
    }
}

// Threads that race here store the same values. A lock could deadlock with dyld's.
static void load_cxx_runtime() {
    if (cxx.is_loaded)
        return;
    cxx.allocate_exception = cxx_symbol("__cxa_allocate_exception");
    cxx.throw = cxx_symbol("__cxa_throw");
    cxx.rethrow = cxx_symbol("__cxa_rethrow");
    cxx.begin_catch = cxx_symbol("__cxa_begin_catch");
    cxx.end_catch = cxx_symbol("__cxa_end_catch");
    cxx.current_exception_type = cxx_symbol("__cxa_current_exception_type");
    cxx.personality = cxx_symbol("__gxx_personality_v0");
    cxx.terminate = cxx_symbol("_ZSt9terminatev");
    // A C++ handler applies dynamic_cast to the thrown type, so ours passes for a bare
    // __shim_type_info: the base, in the third word, of any kind of type_info.
    void **some_kind = cxx_symbol("_ZTIN10__cxxabiv123__fundamental_type_infoE");
    darwin_objc_ehtype_vtable.dynamic_type = some_kind[2];
    set_terminate_handler();
    cxx.is_loaded = true;
}

// Loading takes dyld's lock, for which a thread that throws must not have to wait.
void exceptions_prepare_for(const void *header) {
    unsigned long size;
    if (!cxx.is_loaded && darwin_getsectiondata(header, "__TEXT", "__gcc_except_tab", &size) &&
        open_cxx_runtime())
        load_cxx_runtime();
}

static void release_thrown(void *exception) {
    const struct thrown *thrown = exception;
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: releasing completed exception %p (object %p, a %s)",
          exception, (void *)thrown->object, thrown->type.name);
    darwin_objc_release(thrown->object);
}

void darwin_objc_exception_throw(id exception) {
    load_cxx_runtime();
    exception = darwin_objc_retain(preprocessor(exception));
    struct thrown *thrown = cxx.allocate_exception(sizeof *thrown);
    *thrown = (struct thrown){exception, exception_type_for(darwin_object_getClass(exception))};
    thrown->type.name = darwin_object_getClassName(exception);
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: throwing %p (object %p, a %s)", (void *)thrown,
          (void *)exception, thrown->type.name);
    cxx.throw(thrown, &thrown->type, release_thrown);
    __builtin_trap();
}

void darwin_objc_exception_rethrow() {
    load_cxx_runtime();
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: rethrowing current exception");
    cxx.rethrow();
}

id darwin_objc_begin_catch(void *unwind_header) {
    load_cxx_runtime();
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: handling exception %p at %p", unwind_header,
          __builtin_return_address(0));
    return cxx.begin_catch(unwind_header);
}

void darwin_objc_end_catch() {
    TRACE(PRINT_EXCEPTIONS, "EXCEPTIONS: finishing handler");
    cxx.end_catch();
}

void darwin_objc_terminate() {
    load_cxx_runtime();
    cxx.terminate();
}

int darwin___objc_personality_v0(int version, int actions, uint64_t kind, void *unwind_header,
                                 void *context) {
    load_cxx_runtime();
    if (actions & _UA_CLEANUP_PHASE)
        call_frame_handlers(context);
    return cxx.personality(version, actions, kind, unwind_header, context);
}

exception_preprocessor *darwin_objc_setExceptionPreprocessor(exception_preprocessor *function) {
    return __atomic_exchange_n(&preprocessor, function, __ATOMIC_SEQ_CST);
}

exception_matcher *darwin_objc_setExceptionMatcher(exception_matcher *function) {
    return __atomic_exchange_n(&matcher, function, __ATOMIC_SEQ_CST);
}

exception_handler *darwin_objc_setUncaughtExceptionHandler(exception_handler *function) {
    return __atomic_exchange_n(&uncaught_handler, function, __ATOMIC_SEQ_CST);
}
