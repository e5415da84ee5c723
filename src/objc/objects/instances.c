// Making and destroying objects.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_OBJECT = 16 };

const uintptr_t darwin_objc_debug_isa_class_mask = ISA_CLASS_MASK;
const uintptr_t darwin_objc_debug_isa_magic_mask = ISA_IS_PACKED;
const uintptr_t darwin_objc_debug_isa_magic_value = ISA_IS_PACKED;

typedef id bad_alloc_handler(Class cls);
static bad_alloc_handler *on_bad_alloc;

Class darwin_object_getClass(id object) { return object ? class_of(object) : nullptr; }
int darwin_object_isClass(id object) {
    return object && class_has(class_of(object), CLASS_IS_META);
}

const char *darwin_object_getClassName(id object) {
    return darwin_class_getName(darwin_object_getClass(object));
}

Class darwin_object_setClass(id object, Class cls) {
    if (!object)
        return nullptr;
    // Weak references rely on every object's class being initialized.
    if (cls->isa)
        class_initialize(cls);
    uintptr_t isa = isa_of(object), kept;
    do
        kept = isa & ISA_IS_PACKED ? isa & ~ISA_CLASS_MASK : 0;
    while (!atomic_compare_exchange_weak(&object->isa, &isa, kept | (uintptr_t)cls));
    return class_in_isa(isa);
}

void *darwin_object_getIndexedIvars(id object) {
    if (!is_in_memory(object))
        return object;
    Class cls = class_of(object);
    bool is_class = class_has(cls, CLASS_IS_META);
    return (char *)object + (is_class ? sizeof(struct objc_class) : class_instance_size(cls));
}

static void destruct(id object, Class cls) {
    for (; cls && class_has(cls, CLASS_NEEDS_DESTRUCTING); cls = cls->superclass) {
        const struct objc_method *method = state_of(cls)->destructor;
        if (!method)
            continue;
        TRACE(PRINT_CXX_CTORS, "CXX: calling C++ destructors for class %s", state_of(cls)->name);
        ((void (*)(id, SEL))method->imp)(object, method->name);
    }
}

// Superclass first. A failure undoes what succeeded.
static bool construct(id object, Class cls) {
    if (!cls || !class_has(cls, CLASS_NEEDS_CONSTRUCTING))
        return true;
    if (!construct(object, cls->superclass))
        return false;
    const struct objc_method *method = state_of(cls)->constructor;
    if (!method)
        return true;
    TRACE(PRINT_CXX_CTORS, "CXX: calling C++ constructors for class %s", state_of(cls)->name);
    if (((id (*)(id, SEL))method->imp)(object, method->name))
        return true;
    destruct(object, cls->superclass);
    return false;
}

static id allocate(Class cls, size_t extra_bytes) {
    size_t size;
    if (ckd_add(&size, class_instance_size(cls), extra_bytes))
        return nullptr;
    id object = calloc(1, size < SMALLEST_OBJECT ? SMALLEST_OBJECT : size);
    uintptr_t packing = objc_options[DISABLE_NONPOINTER_ISA] ? 0 : ISA_IS_PACKED | ISA_COUNT_ONE;
    if (object)
        atomic_init(&object->isa, (uintptr_t)cls | packing);
    return object;
}

id darwin_class_createInstance(Class cls, size_t extra_bytes) {
    id object = cls ? allocate(cls, extra_bytes) : nullptr;
    if (!object || !class_has(cls, CLASS_NEEDS_CONSTRUCTING) || construct(object, cls))
        return object;
    free(object);
    return nullptr;
}

unsigned darwin_class_createInstances(Class cls, size_t extra_bytes, id *results, unsigned wanted) {
    unsigned made = 0;
    while (wanted--)
        made += (results[made] = darwin_class_createInstance(cls, extra_bytes)) != nullptr;
    return made;
}

void darwin__objc_setBadAllocHandler(bad_alloc_handler *handler) { on_bad_alloc = handler; }

id darwin__objc_rootAllocWithZone(Class cls) {
    id object = darwin_class_createInstance(cls, 0);
    if (!object && !on_bad_alloc)
        objc_fatal("attempt to allocate object of class '%s' failed", darwin_class_getName(cls));
    return object ? object : on_bad_alloc(cls);
}

id darwin_objc_constructInstance(Class cls, id object) {
    if (!cls || !object)
        return nullptr;
    realized(cls);
    atomic_init(&object->isa, (uintptr_t)cls);
    return construct(object, cls) ? object : nullptr;
}

id darwin_object_copy(id object, size_t extra_bytes) {
    if (!is_in_memory(object))
        return object;
    Class cls = class_of(object);
    id copy = allocate(cls, extra_bytes);
    if (!copy)
        return nullptr;
    memcpy(copy + 1, object + 1, class_instance_size(cls) + extra_bytes - sizeof *object);
    ivars_adopt_copied(copy, object);
    return copy;
}

// Each step may run the program's code, which can make work for the later ones.
void *darwin_objc_destructInstance(id object) {
    if (!is_in_memory(object))
        return object;
    destruct(object, class_of(object));
    if (isa_may_have(isa_of(object), ISA_HAS_ASSOCIATIONS))
        associations_clear(object);
    if (isa_may_have(isa_of(object), ISA_IS_WEAKLY_REFERENCED))
        weak_references_clear(object);
    if (isa_may_have(isa_of(object), ISA_COUNT_HAS_SPILLED))
        counts_forget(object);
    return object;
}

id darwin_object_dispose(id object) {
    if (is_in_memory(object))
        free(darwin_objc_destructInstance(object));
    return nullptr;
}
