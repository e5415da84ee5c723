// Turns a compiled class and its metaclass into ones that the runtime can search and change.
#include "mydyld/loader.h"
#include "objc/classes/protocols.h"
#include "objc/classes/registry.h"
#include "objc/messages/selectors.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"
#include "objc/validation.h"

static uint32_t widest_alignment(const struct vector *ivars) {
    uint32_t widest = 1;
    FOR_EACH (struct objc_ivar *, ivar, *ivars) {
        uint32_t alignment =
            ivar->alignment_log2 == UINT32_MAX ? sizeof(void *) : 1U << ivar->alignment_log2;
        if (alignment > widest)
            widest = alignment;
    }
    return widest;
}

// The superclass may have grown since this class was compiled.
static void slide_ivars(Class cls, struct class_state *state) {
    uint32_t superclass_size = state_of(cls->superclass)->instance_size;
    if (state->instance_start >= superclass_size)
        return;
    TRACE(PRINT_IVAR_SETUP, "IVARS: sliding ivars for class %s (superclass was %u bytes, now %u)",
          state->name, state->instance_start, superclass_size);
    uint32_t alignment = widest_alignment(&state->ivars);
    uint32_t slide = (superclass_size - state->instance_start + alignment - 1) & -alignment;
    FOR_EACH (struct objc_ivar *, ivar, state->ivars) {
        validate_ivar_offset(cls, ivar->offset);
        TRACE(PRINT_IVAR_SETUP, "IVARS:    offset %u -> %u for %s (size %u, align %u)",
              *ivar->offset, *ivar->offset + slide, ivar->name, ivar->size,
              1U << ivar->alignment_log2 % 32);
        *ivar->offset += slide;
    }
    state->instance_start += slide;
    state->instance_size += slide;
}

static void read_ivars(struct class_state *state, const struct compiled_list *ivars) {
    vector_reserve(&state->ivars, list_count(ivars));
    for (size_t i = 0; i < list_count(ivars); i++) {
        struct objc_ivar *ivar = list_entry(ivars, i);
        if (ivar->offset)
            vector_push(&state->ivars, ivar);
    }
}

static void read_half(Class cls, Class partner) {
    const struct compiled_class *compiled = class_data(cls);
    TRACE(PRINT_CLASS_SETUP, "CLASS: realizing class '%s'%s %p %p", compiled->name,
          compiled->flags & CLASS_IS_META ? " (meta)" : "", (void *)cls, (void *)compiled);
    struct class_state *state = objc_allocate(sizeof *state);
    *state = (struct class_state){
        .flags = (compiled->flags & COMPILED_CLASS_FLAGS) | CLASS_HAS_STATE,
        .instance_start = compiled->instance_start,
        .instance_size = compiled->instance_size,
        .name = compiled->name,
        .partner = partner,
        .compiled_methods = compiled->methods,
        .strong_layout = compiled->strong_layout,
        .weak_layout = compiled->weak_layout,
    };
    read_ivars(state, compiled->ivars);
    if (compiled->flags & CLASS_IS_META)
        state->version = METACLASS_VERSION;
    else if (cls->superclass)
        slide_ivars(cls, state);
    properties_append(&state->properties, compiled->properties);
    protocols_append(&state->protocols, compiled->protocols);
    class_adopt_state(cls, state);
    class_append_methods(cls, compiled->methods);
    class_find_structors(cls);
}

void class_find_structors(Class cls) {
    struct class_state *state = state_of(cls);
    if (!(state->flags & (CLASS_HAS_CXX_STRUCTORS | CLASS_IS_UNDER_CONSTRUCTION)))
        return;
    state->constructor = class_own_method(cls, SELECTOR(cxx_construct));
    state->destructor = class_own_method(cls, SELECTOR(cxx_destruct));
    state->flags |= (state->constructor ? CLASS_NEEDS_CONSTRUCTING : 0) |
                    (state->destructor ? CLASS_NEEDS_DESTRUCTING : 0);
}

static void realize_pair(Class cls) {
    if (!cls->isa)
        objc_fatal("class %s is not loaded yet", darwin_class_getName(cls));
    if (cls->superclass) {
        loader_halt_if_missing_import(cls->superclass);
        cls->superclass = live_class(cls->superclass);
        realized(cls->superclass);
    }
    Class meta = cls->isa;
    meta->superclass = cls->superclass ? cls->superclass->isa : cls;
    read_half(cls, meta);
    read_half(meta, cls);
    categories_attach_waiting(cls);
    state_of(meta)->flags |= CLASS_IS_REALIZED;
    state_of(cls)->flags |= CLASS_IS_REALIZED;
}

struct class_state *class_realize_now(Class cls) {
    HOLD(RUNTIME_LOCK);
    if (!class_has(cls, CLASS_HAS_STATE))
        realize_pair(class_has(cls, CLASS_IS_META) ? class_of_metaclass(cls) : cls);
    return state_of(cls);
}
