// Functions that the compiler calls in place of the commonest messages, and for other constructs.
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"

static bool has_shortcut(const void *receiver, uint32_t shortcut) {
    return receiver && class_has(class_of((id)receiver), shortcut);
}

// The receiver is only known to be an `id`.
static bool is_class_with(Class cls, uint32_t shortcut) {
    return has_shortcut(cls, shortcut) && class_has(class_of((id)cls), CLASS_IS_META);
}

id darwin_objc_alloc(Class cls) {
    return is_class_with(cls, CLASS_HAS_STOCK_ALLOCATING) ? darwin__objc_rootAllocWithZone(cls)
                                                          : objc_send(cls, SELECTOR(alloc));
}

id darwin_objc_allocWithZone(Class cls) {
    return is_class_with(cls, CLASS_HAS_STOCK_ALLOCATING)
               ? darwin__objc_rootAllocWithZone(cls)
               : objc_send(cls, SELECTOR(alloc_with_zone));
}

id darwin_objc_alloc_init(Class cls) { return objc_send(darwin_objc_alloc(cls), SELECTOR(init)); }

id darwin_objc_opt_new(Class cls) {
    return is_class_with(cls, CLASS_HAS_STOCK_CORE) ? darwin_objc_alloc_init(cls)
                                                    : objc_send(cls, SELECTOR(new));
}

id darwin_objc_opt_self(id object) {
    return has_shortcut(object, CLASS_HAS_STOCK_CORE) ? object : objc_send(object, SELECTOR(self));
}

id darwin_objc_opt_class(id object) {
    if (!has_shortcut(object, CLASS_HAS_STOCK_CORE))
        return objc_send(object, SELECTOR(class));
    return class_has(class_of(object), CLASS_IS_META) ? object : (id)class_of(object);
}

int darwin_objc_opt_isKindOfClass(id object, Class cls) {
    return has_shortcut(object, CLASS_HAS_STOCK_CORE) ? class_descends_from(class_of(object), cls)
                                                      : objc_ask(object, SELECTOR(is_kind_of), cls);
}

int darwin_objc_opt_respondsToSelector(id object, SEL selector) {
    return has_shortcut(object, CLASS_HAS_STOCK_CORE)
               ? darwin_class_respondsToSelector(class_of(object), selector)
               : objc_ask(object, SELECTOR(responds_to), selector);
}

static void (*mutation_handler)(id collection);

void darwin_objc_setEnumerationMutationHandler(void (*handler)(id collection)) {
    mutation_handler = handler;
}

void darwin_objc_enumerationMutation(id collection) {
    if (!mutation_handler)
        objc_fatal("mutation detected during 'for(... in ...)'  enumeration of object %p.",
                   (void *)collection);
    mutation_handler(collection);
}
