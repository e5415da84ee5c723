// What a message does when the cache does not know it: realize and initialize the class, search it
// and its superclasses, let it add the method, and at last forward.
#include "objc/messages/send.h"

#include "objc/classes/class.h"
#include "objc/messages/cache.h"
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"
#include "system/core/errors.h"

#include <stdio.h>

IMP objc_forward_handler, objc_forward_handler_stret;
void (*objc_unrecognized_handler)(const char *message);

static IMP search(Class cls, SEL selector, bool remember_absence) {
    HOLD(RUNTIME_LOCK);
    const struct objc_method *method = class_find_method(cls, selector);
    IMP imp = method ? method->imp : nullptr;
    if ((imp || remember_absence) && class_has(cls, CLASS_IS_INITIALIZED))
        cache_fill(cls, selector, imp);
    return imp;
}

static void trace_resolved(Class cls, SEL selector, SEL resolver, IMP imp) {
    char sign = method_sign(cls);
    const char *name = state_of(cls)->name;
    if (imp)
        objc_inform("RESOLVE: method %c[%s %s] dynamically resolved to %p", sign, name, selector,
                    imp);
    else
        objc_inform("RESOLVE: +[%s %s%s] returned YES, but no new implementation of %c[%s %s] was "
                    "found",
                    name, resolver, selector, sign, name, selector);
}

static IMP ask_resolver(Class cls, SEL selector, Class resolving, SEL resolver) {
    if (!objc_look_up(resolving->isa, resolver, 0))
        return nullptr;
    bool claims_success = objc_ask(resolving, resolver, selector);
    IMP imp = search(cls, selector, false);
    if (claims_success && objc_options[PRINT_RESOLVED_METHODS])
        trace_resolved(cls, selector, resolver, imp);
    return imp;
}

static IMP resolve(Class cls, SEL selector) {
    IMP imp = nullptr;
    if (class_has(cls, CLASS_IS_META))
        imp = ask_resolver(cls, selector, class_described_by(cls), SELECTOR(resolve_class_method));
    // A class method is also an instance method of the metaclass.
    return imp ? imp : ask_resolver(cls, selector, cls, SELECTOR(resolve_instance_method));
}

IMP objc_look_up(Class cls, SEL selector, int options) {
    IMP imp;
    if (cache_find(cls, selector, &imp))
        return imp;
    realized(cls);
    if (options & MAY_INITIALIZE)
        class_initialize(cls);
    imp = search(cls, selector, false);
    if (imp || !(options & MAY_RESOLVE))
        return imp;
    imp = resolve(cls, selector);
    return imp ? imp : search(cls, selector, true);
}

IMP objc_look_up_for_send([[maybe_unused]] id receiver, SEL selector, Class cls) {
    return objc_look_up(cls, selector, MAY_INITIALIZE | MAY_RESOLVE);
}

IMP darwin_class_getMethodImplementation(Class cls, SEL selector) {
    if (!cls || !selector)
        return nullptr;
    IMP imp = objc_look_up(cls, selector, MAY_INITIALIZE | MAY_RESOLVE);
    return imp ? imp : darwin__objc_msgForward;
}

IMP darwin_class_getMethodImplementation_stret(Class cls, SEL selector) {
    IMP imp = darwin_class_getMethodImplementation(cls, selector);
    return imp == darwin__objc_msgForward ? darwin__objc_msgForward_stret : imp;
}

IMP darwin_object_getMethodImplementation(id object, SEL selector) {
    return darwin_class_getMethodImplementation(darwin_object_getClass(object), selector);
}

IMP darwin_object_getMethodImplementation_stret(id object, SEL selector) {
    return darwin_class_getMethodImplementation_stret(darwin_object_getClass(object), selector);
}

int darwin_class_respondsToSelector(Class cls, SEL selector) {
    return cls && selector && objc_look_up(cls, selector, MAY_RESOLVE);
}

void darwin_objc_setForwardHandler(IMP handler, IMP stret_handler) {
    objc_forward_handler = handler;
    objc_forward_handler_stret = stret_handler;
}

[[noreturn]] static void report_unrecognized(id receiver, SEL selector, const char *remark) {
    Class cls = class_of(receiver);
    char message[1024];
    snprintf(message, sizeof message, "%c[%s %s]: unrecognized selector sent to %s %p",
             method_sign(cls), darwin_class_getName(cls), darwin_sel_getName(selector),
             objc_unrecognized_handler && class_has(cls, CLASS_IS_META) ? "class" : "instance",
             (void *)receiver);
    if (objc_unrecognized_handler)
        objc_unrecognized_handler(message);
    objc_fatal("%s%s", message, remark);
}

void objc_unrecognized(id receiver, SEL selector) { report_unrecognized(receiver, selector, ""); }

static bool overrides(id receiver, SEL selector) {
    HOLD(RUNTIME_LOCK);
    Class cls = class_of(receiver);
    realized(cls);
    const struct objc_method *method = class_find_method(cls, selector);
    return method && !method->is_stock;
}

// Where _objc_msgForward sends a message when the program has set no handler.
id objc_forwarding_target(id receiver, SEL selector) {
    if (objc_look_up(class_of(receiver), SELECTOR(forwarding_target), 0)) {
        id target = objc_send_with(receiver, SELECTOR(forwarding_target), selector);
        if (target && target != receiver)
            return target;
    }
    if (overrides(receiver, SELECTOR(method_signature)) &&
        objc_send_with(receiver, SELECTOR(method_signature), selector))
        stop_program("-[%s forwardInvocation:] needs NSInvocation, which is not implemented",
                     darwin_object_getClassName(receiver));
    if (overrides(receiver, SELECTOR(does_not_recognize)))
        objc_send_with(receiver, SELECTOR(does_not_recognize), selector);
    report_unrecognized(receiver, selector, " (no message forward handler is installed)");
}
