// A class's methods. Compiled lists are copied, since a relative one cannot be changed in place.
#include "arch/objc_layout.h"
#include "objc/classes/class.h"
#include "objc/messages/send.h"
#include "objc/support/locks.h"

static_assert(offsetof(struct objc_method, imp) == METHOD_IMP, "method_invoke reads it");

struct objc_method *class_own_method(Class cls, SEL selector) {
    const struct vector *methods = &state_of(cls)->methods;
    for (size_t i = methods->count; i--;) {
        struct objc_method *method = methods->items[i];
        if (method->name == selector)
            return method;
    }
    return nullptr;
}

struct objc_method *class_find_method(Class cls, SEL selector) {
    struct objc_method *method = nullptr;
    for (; cls && !method; cls = cls->superclass)
        method = class_own_method(cls, selector);
    return method;
}

struct objc_method *class_append_method(Class cls, SEL selector, IMP imp, const char *types) {
    struct objc_method *method = class_allocate(cls, sizeof *method);
    *method = (struct objc_method){selector, types, imp};
    vector_push(&state_of(cls)->methods, method);
    return method;
}

// Backwards, because the first wins where the linker has merged categories into one list.
void class_append_methods(Class cls, const struct compiled_list *list) {
    size_t count = list_count(list);
    if (!count)
        return;
    struct objc_method *methods = class_allocate(cls, count * sizeof *methods);
    vector_reserve(&state_of(cls)->methods, count);
    while (count--) {
        struct compiled_method compiled = list_method(list, count);
        methods[count] =
            (struct objc_method){selector_named(compiled.name), compiled.types, compiled.imp};
        vector_push(&state_of(cls)->methods, &methods[count]);
    }
}

struct objc_method *darwin_class_getInstanceMethod(Class cls, SEL selector) {
    if (!darwin_class_respondsToSelector(cls, selector))
        return nullptr;
    HOLD(RUNTIME_LOCK);
    return class_find_method(cls, selector);
}

struct objc_method *darwin_class_getClassMethod(Class cls, SEL selector) {
    return cls ? darwin_class_getInstanceMethod(class_described_by(cls)->isa, selector) : nullptr;
}

struct objc_method **darwin_class_copyMethodList(Class cls, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return vector_copy_out_reversed(cls ? &realized(cls)->methods : &(struct vector){}, count);
}

// `cls` is null if the method's class is not known.
static IMP set_implementation(Class cls, struct objc_method *method, IMP imp) {
    IMP old = method->imp;
    method->imp = imp;
    method->is_stock = false;
    class_methods_changed(cls, method->name);
    return old;
}

// Returns the implementation that the class itself already had, if any.
static IMP add_method(Class cls, SEL selector, IMP imp, const char *types, bool replace) {
    HOLD(RUNTIME_LOCK);
    realized(cls);
    struct objc_method *method = class_own_method(cls, selector);
    if (method)
        return replace && imp ? set_implementation(cls, method, imp) : method->imp;
    class_append_method(cls, selector, imp, class_copy_string(cls, types ? types : ""));
    class_methods_changed(cls, selector);
    return nullptr;
}

int darwin_class_addMethod(Class cls, SEL selector, IMP imp, const char *types) {
    return cls && !add_method(cls, selector, imp, types, false);
}

IMP darwin_class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types) {
    return cls ? add_method(cls, selector, imp, types, true) : nullptr;
}

// Returns the selectors that the class already had.
SEL *darwin_class_addMethodsBulk(Class cls, const SEL *selectors, const IMP *imps,
                                 const char **types, uint32_t count, uint32_t *failed_count) {
    HOLD(RUNTIME_LOCK);
    struct vector failed = {};
    for (size_t i = 0; i < count; i++)
        if (!darwin_class_addMethod(cls, selectors[i], imps[i], types[i]))
            vector_push(&failed, selectors[i]);
    return vector_hand_out(&failed, failed_count);
}

void darwin_class_replaceMethodsBulk(Class cls, const SEL *selectors, const IMP *imps,
                                     const char **types, uint32_t count) {
    HOLD(RUNTIME_LOCK);
    for (size_t i = 0; i < count; i++)
        darwin_class_replaceMethod(cls, selectors[i], imps[i], types[i]);
}

IMP darwin_method_setImplementation(struct objc_method *method, IMP imp) {
    HOLD(RUNTIME_LOCK);
    return method && imp ? set_implementation(nullptr, method, imp) : nullptr;
}

void darwin_method_exchangeImplementations(struct objc_method *one, struct objc_method *other) {
    HOLD(RUNTIME_LOCK);
    if (one && other)
        set_implementation(nullptr, other, set_implementation(nullptr, one, other->imp));
}

SEL darwin_method_getName(const struct objc_method *method) {
    return method ? method->name : nullptr;
}

IMP darwin_method_getImplementation(const struct objc_method *method) {
    return method ? method->imp : nullptr;
}

const char *darwin_method_getTypeEncoding(const struct objc_method *method) {
    return method ? method->types : nullptr;
}

// A method starts with the two fields of a description.
void *darwin_method_getDescription(struct objc_method *method) { return method; }
