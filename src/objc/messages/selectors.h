// A selector is the address of the one copy of its name.
#pragma once

#include "objc/compiled.h"

// The runtime's own need no registering and no relocation. Those whose overriding takes a shortcut
// away come first, grouped by shortcut.
#define COUNTING_SELECTORS(X) \
    X(retain, "retain") \
    X(release, "release") \
    X(autorelease, "autorelease") \
    X(retain_count, "retainCount") \
    X(try_retain, "_tryRetain") \
    X(is_deallocating, "_isDeallocating") \
    X(allows_weak, "allowsWeakReference") \
    X(retain_weak, "retainWeakReference")

#define ALLOCATING_SELECTORS(X) \
    X(alloc, "alloc") \
    X(alloc_with_zone, "allocWithZone:")

#define CORE_SELECTORS(X) \
    X(new, "new") \
    X(self, "self") \
    X(class, "class") \
    X(is_kind_of, "isKindOfClass:") \
    X(responds_to, "respondsToSelector:")

#define OTHER_SELECTORS(X) \
    X(init, "init") \
    X(dealloc, "dealloc") \
    X(load, "load") \
    X(initialize, "initialize") \
    X(superclass, "superclass") \
    X(copy, "copy") \
    X(copy_with_zone, "copyWithZone:") \
    X(mutable_copy_with_zone, "mutableCopyWithZone:") \
    X(description, "description") \
    X(resolve_instance_method, "resolveInstanceMethod:") \
    X(resolve_class_method, "resolveClassMethod:") \
    X(forwarding_target, "forwardingTargetForSelector:") \
    X(method_signature, "methodSignatureForSelector:") \
    X(does_not_recognize, "doesNotRecognizeSelector:") \
    X(cxx_construct, ".cxx_construct") \
    X(cxx_destruct, ".cxx_destruct")

#define KNOWN_SELECTORS(X) \
    COUNTING_SELECTORS(X) ALLOCATING_SELECTORS(X) CORE_SELECTORS(X) OTHER_SELECTORS(X)

#define SELECTOR_FIELD(field, name) char field[sizeof(name)];
extern const struct known_selectors {
    KNOWN_SELECTORS(SELECTOR_FIELD)
} known_selectors;

#define SELECTOR(field) ((SEL)known_selectors.field)

// Whether it is listed at or after `first`, and before `end`.
static inline bool selector_is_among(SEL selector, SEL first, SEL end) {
    return (uintptr_t)selector - (uintptr_t)first < (uintptr_t)end - (uintptr_t)first;
}

void selectors_start();

// These need the runtime lock.
SEL selector_named(const char *name);
void selectors_make_unique(SEL *references, size_t count);

SEL darwin_sel_registerName(const char *name);
const char *darwin_sel_getName(SEL selector);
