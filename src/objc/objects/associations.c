// Associated objects. A value is never released under the lock, since its -dealloc may do anything.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <stdlib.h>

// The parts of an objc_AssociationPolicy.
enum {
    SETTER_MASK = 3,
    SETTER_RETAINS = 1,
    SETTER_COPIES = 3,
    GETTER_RETAINS = 1 << 8,
    GETTER_AUTORELEASES = 2 << 8,
};

struct association {
    const void *key;
    id value;
    uintptr_t policy;
};

static struct map associations_by_object;

static long index_of_key(const struct vector *list, const void *key) {
    long index = list ? (long)list->count - 1 : -1;
    while (index >= 0 && ((struct association *)list->items[index])->key != key)
        index--;
    return index;
}

static void discard(struct association *association) {
    if (association && (association->policy & SETTER_RETAINS))
        darwin_objc_release(association->value);
    free(association);
}

// Returns the association that the key had.
static struct association *exchange(id object, const void *key, struct association *new) {
    HOLD(ASSOCIATION_LOCK);
    struct vector *list = map_vector(&associations_by_object, object);
    long index = index_of_key(list, key);
    struct association *old = index < 0 ? nullptr : list->items[index];
    if (old)
        vector_remove_at(list, index);
    if (new) {
        vector_push(list, new);
        if (is_in_memory(object) && (isa_of(object) & ISA_IS_PACKED))
            object->isa |= ISA_HAS_ASSOCIATIONS;
    }
    if (!list->count)
        free(map_take_vector(&associations_by_object, object).items);
    return old;
}

void darwin_objc_setAssociatedObject(id object, const void *key, id value, uintptr_t policy) {
    if (!object && !value)
        return;
    if (realized(class_of(object))->flags & CLASS_FORBIDS_ASSOCIATIONS)
        objc_fatal("objc_setAssociatedObject called on instance (%p) of class %s which does not "
                   "allow associated objects",
                   (void *)object, darwin_object_getClassName(object));
    if ((policy & SETTER_MASK) == SETTER_RETAINS)
        value = darwin_objc_retain(value);
    else if ((policy & SETTER_MASK) == SETTER_COPIES)
        value = objc_send(value, SELECTOR(copy));

    struct association *new = nullptr;
    if (value) {
        new = objc_allocate(sizeof *new);
        *new = (struct association){key, value, policy};
    }
    discard(exchange(object, key, new));
}

static struct association look_up(id object, const void *key) {
    HOLD(ASSOCIATION_LOCK);
    const struct vector *list = value_of(map_find(&associations_by_object, object));
    long index = index_of_key(list, key);
    if (index < 0)
        return (struct association){};
    const struct association *found = list->items[index];
    if (found->policy & GETTER_RETAINS)
        darwin_objc_retain(found->value);
    return *found;
}

id darwin_objc_getAssociatedObject(id object, const void *key) {
    struct association found = look_up(object, key);
    return found.policy & GETTER_AUTORELEASES ? darwin_objc_autorelease(found.value) : found.value;
}

static struct vector take_all(id object) {
    HOLD(ASSOCIATION_LOCK);
    return map_take_vector(&associations_by_object, object);
}

static bool remove_all(id object) {
    if (!associations_by_object.count)
        return false;
    struct vector list = take_all(object);
    FOR_EACH (struct association *, association, list)
        discard(association);
    free(list.items);
    return list.count;
}

void darwin_objc_removeAssociatedObjects(id object) { remove_all(object); }

// A value's -dealloc can add more, which must not pass to the next object at this address.
void associations_clear(id object) {
    while (remove_all(object)) {
    }
}
