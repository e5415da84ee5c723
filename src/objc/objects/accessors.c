// What synthesized property accessors call. An atomic one holds the lock of its ivar's address.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/locks.h"

#include <string.h>

enum copying { RETAIN, COPY, MUTABLE_COPY };

static size_t lock_for(const void *address) { return PROPERTY_LOCKS + stripe_of(address); }
static id *ivar_at(id object, ptrdiff_t offset) { return (id *)((char *)object + offset); }

static id retain_atomically(id *location) {
    HOLD(lock_for(location));
    return darwin_objc_retain(*location);
}

id darwin_objc_getProperty(id self, SEL, ptrdiff_t offset, BOOL atomic) {
    if (offset == 0)
        return (id)class_of(self);
    id *location = ivar_at(self, offset);
    return atomic ? darwin_objc_autorelease(retain_atomically(location)) : *location;
}

static id exchange(id *location, id value) {
    id old = *location;
    *location = value;
    return old;
}

static id exchange_atomically(id *location, id value) {
    HOLD(lock_for(location));
    return exchange(location, value);
}

static void set(id self, id value, ptrdiff_t offset, bool atomic, enum copying copying) {
    if (offset == 0) {
        darwin_object_setClass(self, (Class)value);
        return;
    }
    id *location = ivar_at(self, offset);
    if (copying != RETAIN)
        value = objc_send(value, copying == MUTABLE_COPY ? SELECTOR(mutable_copy_with_zone)
                                                         : SELECTOR(copy_with_zone));
    else if (*location == value)
        return;
    else
        value = darwin_objc_retain(value);
    darwin_objc_release((atomic ? exchange_atomically : exchange)(location, value));
}

void darwin_objc_setProperty(id self, SEL, ptrdiff_t offset, id value, BOOL atomic,
                             signed char copying) {
    set(self, value, offset, atomic, copying);
}

#define SETTER(suffix, atomic, copying) \
    void darwin_objc_setProperty_##suffix(id self, SEL, id value, ptrdiff_t offset) { \
        set(self, value, offset, atomic, copying); \
    }

SETTER(atomic, true, RETAIN)
SETTER(nonatomic, false, RETAIN)
SETTER(atomic_copy, true, COPY)
SETTER(nonatomic_copy, false, COPY)

// Either end may be the ivar, so these lock both.
void darwin_objc_copyCppObjectAtomic(void *to, const void *from,
                                     void (*assign)(void *to, const void *from)) {
    HOLD_BOTH(lock_for(to), lock_for(from));
    assign(to, from);
}

void darwin_objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic) {
    if (atomic) {
        HOLD_BOTH(lock_for(to), lock_for(from));
        memmove(to, from, size);
    } else {
        memmove(to, from, size);
    }
}
