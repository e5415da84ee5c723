// A class's name, version and ancestry.
#include "objc/classes/class.h"

#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

const char *class_known_name(Class cls) {
    const void *data = class_data(cls);
    const struct class_state *state = data;
    return state->flags & CLASS_HAS_STATE ? state->name
                                          : ((const struct compiled_class *)data)->name;
}

typedef const char *class_namer(Class cls);
static class_namer *_Atomic lazy_namer;

static const char *name_no_class(Class) { return nullptr; }

void darwin_objc_setHook_lazyClassNamer(class_namer *namer, class_namer **previous) {
    HOLD(RUNTIME_LOCK);
    *previous = lazy_namer ? lazy_namer : name_no_class;
    lazy_namer = namer;
}

static const char *name_lazily(Class cls) {
    const char *name = lazy_namer ? lazy_namer(cls) : nullptr;
    if (!name)
        objc_fatal("Lazily named class %p wasn't named by lazy name handler", (void *)cls);
    HOLD(RUNTIME_LOCK);
    if (!state_of(cls)->name)
        state_of(cls)->name = state_of(cls->isa)->name = class_copy_string(cls, name);
    return state_of(cls)->name;
}

const char *darwin_class_getName(Class cls) {
    const char *name = cls ? class_known_name(cls) : "nil";
    return name ? name : name_lazily(class_described_by(cls));
}

int darwin_class_isMetaClass(Class cls) { return cls && class_has(cls, CLASS_IS_META); }
Class darwin_class_getSuperclass(Class cls) { return cls ? cls->superclass : nullptr; }
int darwin_class_getVersion(Class cls) { return cls ? realized(cls)->version : 0; }

void darwin_class_setVersion(Class cls, int version) {
    if (cls)
        realized(cls)->version = version;
}

int darwin__class_isFutureClass(Class cls) { return cls && !cls->isa; }

bool class_descends_from(Class cls, Class ancestor) {
    while (cls && cls != ancestor)
        cls = cls->superclass;
    return cls;
}
