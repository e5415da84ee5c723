// The tree of realized classes, and what a change to one means for those below it. A root class's
// metaclass hangs below that class, so the tree holds metaclasses too.
#include "objc/classes/builtin.h"
#include "objc/classes/class.h"
#include "objc/messages/cache.h"
#include "objc/messages/selectors.h"
#include "objc/support/locks.h"

#include <stdlib.h>
#include <string.h>

struct vector root_classes;

void class_link(Class cls) {
    if (!cls->superclass) {
        vector_push(&root_classes, cls);
        return;
    }
    struct class_state *state = state_of(cls), *super = state_of(cls->superclass);
    state->flags |= super->flags & (CLASS_NEEDS_CONSTRUCTING | CLASS_NEEDS_DESTRUCTING |
                                    CLASS_FORBIDS_ASSOCIATIONS);
    state->previous_sibling = nullptr;
    state->next_sibling = super->first_subclass;
    if (super->first_subclass)
        state_of(super->first_subclass)->previous_sibling = cls;
    super->first_subclass = cls;
}

void class_unlink(Class cls) {
    struct class_state *state = state_of(cls);
    if (!cls->superclass)
        vector_remove(&root_classes, cls);
    else if (state->previous_sibling)
        state_of(state->previous_sibling)->next_sibling = state->next_sibling;
    else
        state_of(cls->superclass)->first_subclass = state->next_sibling;
    if (state->next_sibling)
        state_of(state->next_sibling)->previous_sibling = state->previous_sibling;
    state->next_sibling = state->previous_sibling = nullptr;
}

void class_adopt_state(Class cls, struct class_state *state) {
    cls->cache = EMPTY_CACHE;
    cls->data = (uintptr_t)state | (cls->data & CLASS_DATA_MARKS);
    class_link(cls);
}

// The class is already unlinked.
void class_discard_state(Class cls) {
    struct class_state *state = state_of(cls);
    cache_free(cls);
    vector_free(&state->methods);
    vector_free(&state->properties);
    vector_free(&state->protocols);
    vector_free(&state->ivars);
    for (void **block = state->owned_memory, **next; block; block = next) {
        next = *block;
        free(block);
    }
    free(state);
}

void *class_allocate(Class cls, size_t size) {
    void **block = objc_allocate(sizeof *block + size);
    *block = state_of(cls)->owned_memory;
    state_of(cls)->owned_memory = block;
    return block + 1;
}

const char *class_copy_string(Class cls, const char *text) {
    return text ? strcpy(class_allocate(cls, strlen(text) + 1), text) : nullptr;
}

static uint32_t shortcut_lost_by_overriding(SEL selector) {
    if (selector_is_among(selector, SELECTOR(retain), SELECTOR(alloc)))
        return CLASS_HAS_STOCK_COUNTING;
    if (selector_is_among(selector, SELECTOR(alloc), SELECTOR(new)))
        return CLASS_HAS_STOCK_ALLOCATING;
    return selector_is_among(selector, SELECTOR(new), SELECTOR(init)) ? CLASS_HAS_STOCK_CORE : 0;
}

void class_choose_shortcuts(Class cls) {
    struct class_state *state = state_of(cls);
    uint32_t shortcuts = cls == NSOBJECT_CLASS ? CLASS_SHORTCUTS : 0;
    if (cls->superclass)
        shortcuts = state_of(cls->superclass)->flags & CLASS_SHORTCUTS;
    FOR_EACH (struct objc_method *, method, state->methods)
        if (!method->is_stock)
            shortcuts &= ~shortcut_lost_by_overriding(method->name);
    state->flags = (state->flags & ~CLASS_SHORTCUTS) | shortcuts;
}

void class_methods_changed(Class cls, SEL selector) {
    if (!cls) {
        FOR_EACH (Class, root, root_classes)
            class_methods_changed(root, selector);
        return;
    }
    // Nothing is cached for a class before it is initialized, nor for its subclasses.
    if (!class_has(cls, CLASS_IS_INITIALIZED))
        return;
    cache_forget(cls, selector);
    if (!selector || shortcut_lost_by_overriding(selector))
        class_choose_shortcuts(cls);
    FOR_EACH_SUBCLASS (subclass, cls)
        class_methods_changed(subclass, selector);
}

void darwin__objc_flush_caches(Class cls) {
    HOLD(RUNTIME_LOCK);
    class_methods_changed(cls, nullptr);
    if (cls && cls->superclass)
        class_methods_changed(cls->isa, nullptr);
}
