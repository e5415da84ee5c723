// flags: -lobjc
//
// Classes that reach the runtime by its hooks, as Swift's do.
#include "check.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>

extern char _objc_empty_cache;

struct description {
    uint32_t flags, instance_start, instance_size, reserved;
    const void *layout, *name, *lists[5];
};

struct class {
    void *isa, *superclass, *cache, *vtable, *data;
};

static objc_hook_getClass next_finder;
static objc_hook_lazyClassNamer next_namer;
static int namings;

static BOOL find(const char *name, Class *found) {
    if (strcmp(name, "Alias") != 0)
        return next_finder(name, found);
    CHECK(!objc_getClass("Alias"));
    *found = [NSObject class];
    return YES;
}

static const char *name(Class cls) { return namings++ ? next_namer(cls) : "Late"; }

int main() {
    objc_setHook_getClass(find, &next_finder);
    CHECK(objc_getClass("Alias") == [NSObject class] && !objc_getClass("Other"));

    static struct description description = {0, 8, 24}, meta_description = {1, 40, 40};
    Class root_meta = object_getClass([NSObject class]);
    struct class meta = {root_meta, root_meta, &_objc_empty_cache, nullptr, &meta_description};
    struct class made = {&meta, [NSObject class], &_objc_empty_cache, nullptr, &description};
    objc_setHook_lazyClassNamer(name, &next_namer);
    Class cls = _objc_realizeClassFromSwift((Class)&made, nullptr);
    CHECK([[cls new] class] == cls && class_getInstanceSize(cls) == 24 && !namings);
    CHECK_STRING(class_getName(object_getClass(cls)), "Late");
    CHECK_STRING(class_getName(cls), "Late");
}
