// An object's first word, and the calls that manage objects' lives.
#pragma once

#include "arch/objc_layout.h"
#include "objc/classes/class.h"
#include "objc_arch.h"

#include <stdatomic.h>

// The word is either a plain pointer to the class, or, in objects that the runtime allocates,
// packed: the class, these flags, and the retain count, which is 0 while deallocating.
constexpr uint64_t ISA_IS_PACKED = 1;
constexpr uint64_t ISA_HAS_ASSOCIATIONS = 2;
constexpr uint64_t ISA_IS_WEAKLY_REFERENCED = 4;
constexpr uint64_t ISA_COUNT_HAS_SPILLED = UINT64_C(1) << 48; // part of it is in a table
constexpr uint64_t ISA_COUNT_ONE = UINT64_C(1) << 49;

static inline uintptr_t isa_of(id object) {
    return atomic_load_explicit(&object->isa, memory_order_relaxed);
}

static inline Class class_in_isa(uintptr_t isa) { return (Class)(isa & ISA_CLASS_MASK); }

// Neither nil nor a tagged pointer.
static inline bool is_in_memory(id object) { return object && !((uintptr_t)object & TAGGED_MASK); }

Class class_of_tagged(id object);
void tagged_pointers_start();

static inline Class class_of(id object) {
    return (uintptr_t)object & TAGGED_MASK ? class_of_tagged(object) : class_in_isa(isa_of(object));
}

// A plain isa has no room for a flag, so counts as having them all.
static inline bool isa_may_have(uintptr_t isa, uintptr_t flag) {
    return !(isa & ISA_IS_PACKED) || (isa & flag);
}

// instances.c
Class darwin_object_getClass(id object);
Class darwin_object_setClass(id object, Class cls);
const char *darwin_object_getClassName(id object);
id darwin_class_createInstance(Class cls, size_t extra_bytes);
id darwin__objc_rootAllocWithZone(Class cls);
void *darwin_objc_destructInstance(id object);
id darwin_object_dispose(id object);

// counts.c: what NSObject's methods do.
id darwin__objc_rootRetain(id object);
void darwin__objc_rootRelease(id object);
uintptr_t darwin__objc_rootRetainCount(id object);
int darwin__objc_rootTryRetain(id object);
int darwin__objc_rootIsDeallocating(id object);
void counts_forget(id object);

// The same through messages, unless the class has NSObject's methods.
id darwin_objc_retain(id object);
void darwin_objc_release(id object);
void darwin_objc_storeStrong(id *location, id object);

// pools.c
void *darwin_objc_autoreleasePoolPush();
void darwin_objc_autoreleasePoolPop(void *pool);
id darwin__objc_rootAutorelease(id object);
id darwin_objc_autorelease(id object);

// weak.c
id darwin_objc_storeWeak(id *location, id object);
id darwin_objc_loadWeak(id *location);
void darwin_objc_copyWeak(id *to, id *from);
void weak_references_clear(id object);

// associations.c
void associations_clear(id object);

// shortcuts.c
id darwin_objc_allocWithZone(Class cls);
id darwin_objc_alloc_init(Class cls);
