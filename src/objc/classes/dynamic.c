// Classes that are made, changed and disposed of at run time.
#include "objc/classes/class.h"
#include "objc/classes/registry.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <stdlib.h>
#include <string.h>

static void set_flags_of_pair(Class cls, uint32_t set, uint32_t cleared) {
    state_of(cls)->flags = (state_of(cls)->flags | set) & ~cleared;
    state_of(cls->isa)->flags = (state_of(cls->isa)->flags | set) & ~cleared;
}

static void reparent(Class cls, Class superclass) {
    class_unlink(cls);
    cls->superclass = superclass;
    class_link(cls);
    class_methods_changed(cls, nullptr);
}

Class darwin_class_setSuperclass(Class cls, Class superclass) {
    realized(superclass);
    // An initialized class must not come to inherit from one that is not.
    if (realized(cls)->flags & CLASS_IS_INITIALIZED)
        class_initialize(superclass);
    HOLD(RUNTIME_LOCK);
    Class old = cls->superclass;
    reparent(cls, superclass);
    reparent(cls->isa, superclass->isa);
    return old;
}

static void make_half(Class cls, Class partner, uint32_t flags, const char *name,
                      uint32_t root_size) {
    struct class_state *state = objc_allocate(sizeof *state);
    state->flags = flags | CLASS_HAS_STATE | CLASS_IS_REALIZED | CLASS_IS_UNDER_CONSTRUCTION;
    state->partner = partner;
    state->instance_start = flags & CLASS_IS_ROOT ? 0 : state_of(cls->superclass)->instance_size;
    state->instance_size = flags & CLASS_IS_ROOT ? root_size : state->instance_start;
    state->version = flags & CLASS_IS_META ? METACLASS_VERSION : 0;
    cls->data = 0;
    class_adopt_state(cls, state);
    state->name = class_copy_string(cls, name);
}

void class_make_pair(Class cls, Class meta, Class superclass, const char *name) {
    uint32_t root = superclass ? 0 : CLASS_IS_ROOT;
    if (superclass)
        realized(superclass);
    cls->isa = meta;
    cls->superclass = superclass;
    meta->isa = superclass ? superclass->isa->isa : meta;
    meta->superclass = superclass ? superclass->isa : cls;
    make_half(cls, meta, root, name, sizeof(struct objc_object));
    make_half(meta, cls, root | CLASS_IS_META, name, sizeof(struct objc_class));
}

static bool may_make(Class superclass, const char *name) {
    return !classes_find(name) &&
           !(superclass && class_has(superclass, CLASS_IS_UNDER_CONSTRUCTION));
}

Class darwin_objc_initializeClassPair(Class superclass, const char *name, Class cls, Class meta) {
    HOLD(RUNTIME_LOCK);
    if (!may_make(superclass, name))
        return nullptr;
    class_make_pair(cls, meta, superclass, name);
    return cls;
}

Class darwin_objc_allocateClassPair(Class superclass, const char *name, size_t extra_bytes) {
    HOLD(RUNTIME_LOCK);
    if (!may_make(superclass, name))
        return nullptr;
    Class cls = objc_allocate(sizeof *cls + extra_bytes);
    class_make_pair(cls, objc_allocate(sizeof *cls + extra_bytes), superclass, name);
    set_flags_of_pair(cls, CLASS_IS_ALLOCATED, 0);
    return cls;
}

void class_register(struct objc_image *image, Class cls) {
    class_find_structors(cls);
    set_flags_of_pair(cls, 0, CLASS_IS_UNDER_CONSTRUCTION);
    classes_add(image, cls);
}

void darwin_objc_registerClassPair(Class cls) {
    HOLD(RUNTIME_LOCK);
    if (class_has(cls, CLASS_IS_UNDER_CONSTRUCTION))
        class_register(&dynamic_classes, cls);
    else if (class_has(cls, CLASS_IS_ALLOCATED))
        objc_inform("objc_registerClassPair: class '%s' was already registered!",
                    darwin_class_getName(cls));
    else
        objc_inform("objc_registerClassPair: class '%s' was not allocated with "
                    "objc_allocateClassPair!",
                    darwin_class_getName(cls));
}

static bool may_dispose(Class cls) {
    const char *name = darwin_class_getName(cls);
    if (!class_has(cls, CLASS_IS_ALLOCATED)) {
        objc_inform("objc_disposeClassPair: class '%s' was not allocated with "
                    "objc_allocateClassPair!",
                    name);
        return false;
    }
    if (class_has(cls, CLASS_IS_META)) {
        objc_inform("objc_disposeClassPair: class '%s' is a metaclass, not a class!", name);
        return false;
    }
    FOR_EACH_SUBCLASS (subclass, cls)
        if (subclass != cls->isa) {
            objc_inform("objc_disposeClassPair: class '%s' still has subclasses, including '%s'!",
                        name, darwin_class_getName(subclass));
            return false;
        }
    return true;
}

void darwin_objc_disposeClassPair(Class cls) {
    HOLD(RUNTIME_LOCK);
    if (!may_dispose(cls))
        return;
    vector_remove(&dynamic_classes.classes, cls);
    classes_remove(cls);
    classes_free(cls);
    free(cls->isa);
    free(cls);
}

static struct vector copy_vector(const struct vector *original) {
    struct vector copy = {};
    FOR_EACH (void *, item, *original)
        vector_push(&copy, item);
    return copy;
}

// The copy has methods of its own, but shares the metaclass.
Class darwin_objc_duplicateClass(Class original, const char *name, size_t extra_bytes) {
    class_initialize(original);
    HOLD(RUNTIME_LOCK);
    const struct class_state *from = state_of(original);
    struct class_state *state = memcpy(objc_allocate(sizeof *state), from, sizeof *state);
    state->flags &= ~CLASS_IS_ALLOCATED;
    state->first_subclass = state->next_sibling = nullptr;
    state->owned_memory = nullptr;
    state->methods = (struct vector){};
    state->properties = copy_vector(&from->properties);
    state->protocols = copy_vector(&from->protocols);
    state->ivars = copy_vector(&from->ivars);

    Class copy = objc_allocate(sizeof *copy + extra_bytes);
    copy->isa = original->isa;
    copy->superclass = original->superclass;
    class_adopt_state(copy, state);
    state->name = class_copy_string(copy, name);
    FOR_EACH (const struct objc_method *, method, from->methods)
        class_append_method(copy, method->name, method->imp, method->types);
    return classes_add(&dynamic_classes, copy);
}

// Takes in a compiled class that no image lists.
Class darwin_objc_readClassPair(Class cls, const struct compiled_image_info *) {
    HOLD(RUNTIME_LOCK);
    if (class_lacks_weak_superclass(cls) ||
        (cls->superclass && class_has(cls->superclass, CLASS_IS_UNDER_CONSTRUCTION)))
        return nullptr;
    realized(classes_add(&dynamic_classes, cls));
    return cls;
}

// For a class that has been built in memory, perhaps in place of one that an image lists.
Class darwin__objc_realizeClassFromSwift(Class cls, Class previously) {
    HOLD(RUNTIME_LOCK);
    if (previously && previously != cls) {
        classes_remove(previously);
        class_replace(previously, cls);
    }
    if (previously != cls)
        classes_add(&dynamic_classes, cls);
    realized(cls);
    return cls;
}
