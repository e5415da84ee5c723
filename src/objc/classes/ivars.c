// Instance variables. A class that ARC manages has two layouts, which say which words are strong
// and which weak: each byte is a count of words to skip and a count to take, a nibble each.
#include "objc/classes/class.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <string.h>

enum ownership { OWNERSHIP_UNKNOWN, OWNERSHIP_STRONG, OWNERSHIP_WEAK, OWNERSHIP_UNRETAINED };

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & -alignment;
}

size_t darwin_class_getInstanceSize(Class cls) { return cls ? class_instance_size(cls) : 0; }

static struct objc_ivar *own_ivar(Class cls, const char *name) {
    FOR_EACH (struct objc_ivar *, ivar, realized(cls)->ivars)
        if (ivar->name && strcmp(ivar->name, name) == 0)
            return ivar;
    return nullptr;
}

struct objc_ivar *darwin_class_getInstanceVariable(Class cls, const char *name) {
    HOLD(RUNTIME_LOCK);
    struct objc_ivar *ivar = nullptr;
    for (; cls && name && !ivar; cls = cls->superclass)
        ivar = own_ivar(cls, name);
    return ivar;
}

struct objc_ivar *darwin_class_getClassVariable(Class cls, const char *name) {
    return cls ? darwin_class_getInstanceVariable(cls->isa, name) : nullptr;
}

struct objc_ivar **darwin_class_copyIvarList(Class cls, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return vector_copy_out(cls ? &realized(cls)->ivars : &(struct vector){}, count);
}

int darwin_class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment_log2,
                         const char *type) {
    HOLD(RUNTIME_LOCK);
    if (name && !*name)
        name = nullptr;
    if (!cls || class_has(cls, CLASS_IS_META) || !class_has(cls, CLASS_IS_UNDER_CONSTRUCTION) ||
        (name && own_ivar(cls, name)) || size > INT32_MAX || alignment_log2 >= 31)
        return false;
    struct class_state *state = state_of(cls);
    size_t offset = round_up(state->instance_size, 1UL << alignment_log2);
    if (offset + size > INT32_MAX)
        return false;
    struct objc_ivar *ivar = class_allocate(cls, sizeof *ivar + sizeof *ivar->offset);
    *ivar = (struct objc_ivar){(int32_t *)(ivar + 1), class_copy_string(cls, name),
                               class_copy_string(cls, type ? type : ""), alignment_log2, size};
    *ivar->offset = offset;
    state->instance_size = offset + size;
    vector_push(&state->ivars, ivar);
    return true;
}

const char *darwin_ivar_getName(const struct objc_ivar *ivar) {
    return ivar ? ivar->name : nullptr;
}
ptrdiff_t darwin_ivar_getOffset(const struct objc_ivar *ivar) { return ivar ? *ivar->offset : 0; }

const char *darwin_ivar_getTypeEncoding(const struct objc_ivar *ivar) {
    return ivar ? ivar->type : nullptr;
}

const uint8_t *darwin_class_getIvarLayout(Class cls) {
    return cls ? realized(cls)->strong_layout : nullptr;
}

const uint8_t *darwin_class_getWeakIvarLayout(Class cls) {
    return cls ? realized(cls)->weak_layout : nullptr;
}

static void set_layout(Class cls, const uint8_t **field, const uint8_t *layout, const char *kind) {
    HOLD(RUNTIME_LOCK);
    if (class_has(cls, CLASS_IS_UNDER_CONSTRUCTION))
        *field = (const uint8_t *)class_copy_string(cls, (const char *)layout);
    else
        objc_inform("*** Can't set %sivar layout for already-registered class '%s'", kind,
                    state_of(cls)->name);
}

void darwin_class_setIvarLayout(Class cls, const uint8_t *layout) {
    if (cls)
        set_layout(cls, &realized(cls)->strong_layout, layout, "");
}

void darwin_class_setWeakIvarLayout(Class cls, const uint8_t *layout) {
    if (cls)
        set_layout(cls, &realized(cls)->weak_layout, layout, "weak ");
}

static bool layout_takes(const uint8_t *layout, size_t word) {
    for (size_t at = 0; layout && *layout && at <= word; layout++) {
        at += *layout >> 4;
        if (word >= at && word < at + (*layout & 0xf))
            return true;
        at += *layout & 0xf;
    }
    return false;
}

static enum ownership ownership_at(Class cls, size_t offset) {
    while (cls->superclass && offset < realized(cls)->instance_start)
        cls = cls->superclass;
    const struct class_state *state = realized(cls);
    if (!(state->flags & (CLASS_IS_ARC | CLASS_HAS_WEAK_WITHOUT_ARC)))
        return OWNERSHIP_UNKNOWN;
    size_t start = round_up(state->instance_start, sizeof(id));
    size_t word = (offset - start) / sizeof(id);
    if (offset >= start && layout_takes(state->strong_layout, word))
        return OWNERSHIP_STRONG;
    if (offset >= start && layout_takes(state->weak_layout, word))
        return OWNERSHIP_WEAK;
    return state->flags & CLASS_IS_ARC ? OWNERSHIP_UNRETAINED : OWNERSHIP_UNKNOWN;
}

int darwin__class_getIvarMemoryManagement(Class cls, const struct objc_ivar *ivar) {
    return ownership_at(cls, *ivar->offset);
}

static id *word_at(id object, size_t offset) { return (id *)((char *)object + offset); }

void ivars_adopt_copied(id copy, id original) {
    Class cls = class_of(original);
    for (size_t offset = sizeof(id); offset < state_of(cls)->instance_size; offset += sizeof(id)) {
        enum ownership ownership = ownership_at(cls, offset);
        if (ownership == OWNERSHIP_STRONG)
            darwin_objc_retain(*word_at(copy, offset));
        else if (ownership == OWNERSHIP_WEAK)
            darwin_objc_copyWeak(word_at(copy, offset), word_at(original, offset));
    }
}

id darwin_object_getIvar(id object, const struct objc_ivar *ivar) {
    if (!is_in_memory(object) || !ivar)
        return nullptr;
    id *location = word_at(object, *ivar->offset);
    bool is_weak = ownership_at(class_of(object), *ivar->offset) == OWNERSHIP_WEAK;
    return is_weak ? darwin_objc_loadWeak(location) : *location;
}

static void set_ivar(id object, const struct objc_ivar *ivar, id value, enum ownership if_unknown) {
    if (!is_in_memory(object) || !ivar)
        return;
    id *location = word_at(object, *ivar->offset);
    enum ownership ownership = ownership_at(class_of(object), *ivar->offset);
    if (ownership == OWNERSHIP_UNKNOWN)
        ownership = if_unknown;
    if (ownership == OWNERSHIP_WEAK)
        darwin_objc_storeWeak(location, value);
    else if (ownership == OWNERSHIP_STRONG)
        darwin_objc_storeStrong(location, value);
    else
        *location = value;
}

void darwin_object_setIvar(id object, const struct objc_ivar *ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_UNRETAINED);
}

void darwin_object_setIvarWithStrongDefault(id object, const struct objc_ivar *ivar, id value) {
    set_ivar(object, ivar, value, OWNERSHIP_STRONG);
}

static struct objc_ivar *ivar_of_object(id object, const char *name) {
    return is_in_memory(object) ? darwin_class_getInstanceVariable(class_of(object), name)
                                : nullptr;
}

struct objc_ivar *darwin_object_setInstanceVariable(id object, const char *name, id value) {
    struct objc_ivar *ivar = ivar_of_object(object, name);
    darwin_object_setIvar(object, ivar, value);
    return ivar;
}

struct objc_ivar *darwin_object_setInstanceVariableWithStrongDefault(id object, const char *name,
                                                                     id value) {
    struct objc_ivar *ivar = ivar_of_object(object, name);
    darwin_object_setIvarWithStrongDefault(object, ivar, value);
    return ivar;
}

struct objc_ivar *darwin_object_getInstanceVariable(id object, const char *name, id *value) {
    struct objc_ivar *ivar = ivar_of_object(object, name);
    if (value)
        *value = darwin_object_getIvar(object, ivar);
    return ivar;
}
