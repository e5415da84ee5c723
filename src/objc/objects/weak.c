// Weak references. An object's stripe guards the set of places that point at it, and those places.
// A place that holds nil is guarded by the stripe of its own address.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <stdlib.h>

// Most objects have one, which needs no set.
struct referrers {
    id *first;
    struct map others;
};

static struct map referrers_by_object[LOCK_STRIPES];

enum if_deallocating { DIE, STORE_NIL, STORE_ANYWAY };

static struct map *table_for(id object) { return &referrers_by_object[stripe_of(object)]; }
static size_t lock_for(const void *address) { return WEAK_LOCKS + stripe_of(address); }
static id peek(id *location) { return __atomic_load_n(location, __ATOMIC_RELAXED); }
static void poke(id *location, id object) { __atomic_store_n(location, object, __ATOMIC_RELAXED); }

static void add_referrer(id object, id *location) {
    if (isa_of(object) & ISA_IS_PACKED)
        object->isa |= ISA_IS_WEAKLY_REFERENCED;
    struct map_entry *entry = map_add(table_for(object), object);
    if (!entry->value)
        entry->value = objc_allocate(sizeof(struct referrers));
    struct referrers *referrers = entry->value;
    if (referrers->first)
        map_add(&referrers->others, location);
    else
        referrers->first = location;
}

static void remove_referrer(id object, id *location) {
    struct referrers *referrers = value_of(map_find(table_for(object), object));
    if (!referrers)
        return;
    struct map_entry *other = map_find(&referrers->others, location);
    if (other)
        map_erase(&referrers->others, other);
    else if (referrers->first == location)
        referrers->first = nullptr;
    else
        objc_inform("Attempted to unregister unknown __weak variable at %p. This is probably "
                    "incorrect use of objc_storeWeak() and objc_loadWeak(). Break on "
                    "objc_weak_error to debug.",
                    (void *)location);
}

static void clear_referrer(id object, id *location) {
    if (!location || !peek(location))
        return;
    if (peek(location) == object)
        poke(location, nullptr);
    else
        objc_inform("__weak variable at %p holds %p instead of %p. This is probably incorrect use "
                    "of objc_storeWeak() and objc_loadWeak(). Break on objc_weak_error to debug.",
                    (void *)location, (void *)*location, (void *)object);
}

void weak_references_clear(id object) {
    if (!(isa_of(object) & ISA_IS_PACKED) && !table_for(object)->count)
        return;
    HOLD(lock_for(object));
    struct map_entry *entry = map_find(table_for(object), object);
    if (!entry)
        return;
    struct referrers *referrers = entry->value;
    map_erase(table_for(object), entry);
    clear_referrer(object, referrers->first);
    for (size_t i = 0; i < referrers->others.capacity; i++)
        clear_referrer(object, (id *)referrers->others.entries[i].key);
    free(referrers->others.entries);
    free(referrers);
}

// A class that counts for itself is asked, if it understands the question.
static bool understands(id object, SEL question) {
    return darwin_class_respondsToSelector(class_of(object), question);
}

static bool agrees(id object, SEL question) {
    return understands(object, question) && objc_ask(object, question, nullptr);
}

static bool has_stock_counting(id object) {
    return class_has(class_of(object), CLASS_HAS_STOCK_COUNTING);
}

// Returns what the location is to hold.
static id track(id object, id *location, enum if_deallocating policy) {
    if (!is_in_memory(object))
        return object;
    if (policy == STORE_ANYWAY ||
        (has_stock_counting(object) ? !darwin__objc_rootIsDeallocating(object)
                                    : agrees(object, SELECTOR(allows_weak)))) {
        add_referrer(object, location);
        return object;
    }
    if (policy == DIE && understands(object, SELECTOR(allows_weak)))
        objc_fatal("Cannot form weak reference to instance (%p) of class %s. It is possible that "
                   "this object was over-released, or is in the process of deallocation.",
                   (void *)object, darwin_object_getClassName(object));
    return nullptr;
}

static id store(id *location, id object, enum if_deallocating policy) {
    // +initialize must not run under our locks.
    if (is_in_memory(object))
        class_initialize(class_of(object));
    for (;;) {
        id old = peek(location);
        size_t old_lock = lock_for(old ? (void *)old : location);
        HOLD_BOTH(old_lock, object ? lock_for(object) : old_lock);
        if (peek(location) != old)
            continue;
        if (is_in_memory(old))
            remove_referrer(old, location);
        object = track(object, location, policy);
        poke(location, object);
        return object;
    }
}

id darwin_objc_storeWeak(id *location, id object) { return store(location, object, DIE); }
id darwin_objc_storeWeakOrNil(id *location, id object) {
    return store(location, object, STORE_NIL);
}

id darwin_objc_initWeak(id *location, id object) {
    *location = nullptr;
    return object ? store(location, object, DIE) : nullptr;
}

id darwin_objc_initWeakOrNil(id *location, id object) {
    *location = nullptr;
    return object ? store(location, object, STORE_NIL) : nullptr;
}

void darwin_objc_destroyWeak(id *location) {
    if (peek(location))
        store(location, nullptr, DIE);
}

id darwin_objc_loadWeakRetained(id *location) {
    for (;;) {
        id object = peek(location);
        if (!is_in_memory(object))
            return object;
        HOLD(lock_for(object));
        if (peek(location) != object)
            continue;
        bool is_alive = has_stock_counting(object) ? darwin__objc_rootTryRetain(object)
                                                   : agrees(object, SELECTOR(retain_weak));
        return is_alive ? object : nullptr;
    }
}

id darwin_objc_loadWeak(id *location) {
    return darwin_objc_autorelease(darwin_objc_loadWeakRetained(location));
}

void darwin_objc_copyWeak(id *to, id *from) {
    id object = darwin_objc_loadWeakRetained(from);
    darwin_objc_initWeak(to, object);
    darwin_objc_release(object);
}

void darwin_objc_moveWeak(id *to, id *from) {
    for (;;) {
        id object = peek(from);
        HOLD(lock_for(object));
        if (peek(from) != object)
            continue;
        if (is_in_memory(object))
            remove_referrer(object, from);
        *to = track(object, to, STORE_ANYWAY);
        poke(from, nullptr);
        return;
    }
}
