// Retain counts. A packed isa holds the count, and spills half of it into a table when it is full.
// For a plain isa the table holds all but the first reference.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/locks.h"

enum { ISA_COUNT_MAX = UINT64_MAX / ISA_COUNT_ONE, SPILL = ISA_COUNT_MAX / 2 };

// What the table holds for an object with a plain isa that is being deallocated.
enum { DEALLOCATING = -1 };

static struct map spilled_counts;

static uintptr_t count_in(uintptr_t isa) { return isa / ISA_COUNT_ONE; }
static intptr_t spilled(id object) { return (intptr_t)value_of(map_find(&spilled_counts, object)); }

static void set_spilled(id object, intptr_t count) {
    struct map_entry *entry = map_add(&spilled_counts, object);
    entry->value = (void *)count;
    if (!count)
        map_erase(&spilled_counts, entry);
}

void counts_forget(id object) {
    if (!spilled_counts.count)
        return;
    HOLD(RETAIN_COUNT_LOCK);
    set_spilled(object, 0);
}

static bool swap_isa(id object, uintptr_t *seen, uintptr_t wanted) {
    return atomic_compare_exchange_weak_explicit(&object->isa, seen, wanted, memory_order_acq_rel,
                                                 memory_order_relaxed);
}

static bool is_class(uintptr_t isa) { return class_has(class_in_isa(isa), CLASS_IS_META); }

static bool retain_plain(id object) {
    HOLD(RETAIN_COUNT_LOCK);
    intptr_t count = spilled(object);
    if (count != DEALLOCATING)
        set_spilled(object, count + 1);
    return count != DEALLOCATING;
}

static bool release_plain(id object) {
    HOLD(RETAIN_COUNT_LOCK);
    intptr_t count = spilled(object);
    if (count != DEALLOCATING)
        set_spilled(object, count - 1);
    return count == 0;
}

// These two change where the count is kept, not its sum. They give up if the isa has changed.
[[gnu::cold]] static uintptr_t spill(id object, uintptr_t isa) {
    HOLD(RETAIN_COUNT_LOCK);
    if (swap_isa(object, &isa, (isa - SPILL * ISA_COUNT_ONE) | ISA_COUNT_HAS_SPILLED))
        set_spilled(object, spilled(object) + SPILL);
    return isa_of(object);
}

[[gnu::cold]] static uintptr_t unspill(id object, uintptr_t isa) {
    HOLD(RETAIN_COUNT_LOCK);
    intptr_t left = spilled(object) - SPILL;
    if (swap_isa(object, &isa, isa + SPILL * ISA_COUNT_ONE - (left ? 0 : ISA_COUNT_HAS_SPILLED)))
        set_spilled(object, left);
    return isa_of(object);
}

// False if the object is being deallocated.
static inline bool try_retain(id object, uintptr_t isa) {
    if (!(isa & ISA_IS_PACKED))
        return is_class(isa) || retain_plain(object);
    while (count_in(isa)) {
        if (count_in(isa) == ISA_COUNT_MAX)
            isa = spill(object, isa);
        else if (swap_isa(object, &isa, isa + ISA_COUNT_ONE))
            return true;
    }
    return false;
}

// True if that was the last reference.
static inline bool release(id object, uintptr_t isa) {
    if (!(isa & ISA_IS_PACKED))
        return !is_class(isa) && release_plain(object);
    while (count_in(isa)) {
        if (count_in(isa) == 1 && (isa & ISA_COUNT_HAS_SPILLED))
            isa = unspill(object, isa);
        else if (swap_isa(object, &isa, isa - ISA_COUNT_ONE))
            return count_in(isa) == 1;
    }
    return false;
}

int darwin__objc_rootTryRetain(id object) {
    return !is_in_memory(object) || try_retain(object, isa_of(object));
}

id darwin__objc_rootRetain(id object) {
    darwin__objc_rootTryRetain(object);
    return object;
}

int darwin__objc_rootReleaseWasZero(id object) {
    return is_in_memory(object) && release(object, isa_of(object));
}

void darwin__objc_rootRelease(id object) {
    if (darwin__objc_rootReleaseWasZero(object))
        objc_send(object, SELECTOR(dealloc));
}

uintptr_t darwin__objc_rootRetainCount(id object) {
    if (!is_in_memory(object))
        return (uintptr_t)object;
    HOLD(RETAIN_COUNT_LOCK);
    uintptr_t isa = isa_of(object);
    return (isa & ISA_IS_PACKED ? count_in(isa) : 1) + spilled(object);
}

int darwin__objc_rootIsDeallocating(id object) {
    if (!is_in_memory(object))
        return false;
    uintptr_t isa = isa_of(object);
    return isa & ISA_IS_PACKED ? !count_in(isa) : !darwin__objc_rootRetainCount(object);
}

int darwin_objc_isUniquelyReferenced(id object) {
    return is_in_memory(object) && (uintptr_t)objc_send(object, SELECTOR(retain_count)) == 1;
}

id darwin_objc_retain(id object) {
    if (!is_in_memory(object))
        return object;
    uintptr_t isa = isa_of(object);
    if (!class_has(class_in_isa(isa), CLASS_HAS_STOCK_COUNTING))
        return objc_send(object, SELECTOR(retain));
    try_retain(object, isa);
    return object;
}

void darwin_objc_release(id object) {
    if (!is_in_memory(object))
        return;
    uintptr_t isa = isa_of(object);
    if (!class_has(class_in_isa(isa), CLASS_HAS_STOCK_COUNTING))
        objc_send(object, SELECTOR(release));
    else if (release(object, isa))
        objc_send(object, SELECTOR(dealloc));
}

void darwin_objc_storeStrong(id *location, id object) {
    id old = *location;
    if (object == old)
        return;
    darwin_objc_retain(object);
    *location = object;
    darwin_objc_release(old);
}
