// A category's methods, properties and protocols join its class's, and take precedence.
#include "mydyld/dyld.h"
#include "mydyld/loader.h"
#include "objc/classes/protocols.h"
#include "objc/classes/registry.h"
#include "objc/messages/selectors.h"
#include "objc/support/diagnostics.h"

#include <string.h>

// From a class that is not realized yet to its categories, each followed by its image.
static struct map waiting;

static const char *path_of_code(IMP imp) {
    const char *path = darwin_dyld_image_path_containing_address(imp);
    return path ? path : "??";
}

static void trace_replaced(Class cls, const char *category, const struct compiled_list *methods) {
    for (size_t i = 0; i < list_count(methods); i++) {
        struct compiled_method added = list_method(methods, i);
        const struct objc_method *old = class_own_method(cls, selector_named(added.name));
        if (old && strcmp(added.name, "load") != 0)
            objc_inform("REPLACED: %c[%s %s]  by category %s  (IMP was %p (%s), now %p (%s))",
                        method_sign(cls), state_of(cls)->name, added.name, category, old->imp,
                        path_of_code(old->imp), added.imp, path_of_code(added.imp));
    }
}

static void attach_half(Class cls, const struct compiled_category *category,
                        const struct compiled_list *methods,
                        const struct compiled_list *properties) {
    if (methods || properties || category->protocols)
        TRACE(PRINT_CLASS_SETUP, "CLASS: attached category %c%s(%s)", method_sign(cls),
              state_of(cls)->name, category->name);
    if (objc_options[PRINT_REPLACED_METHODS])
        trace_replaced(cls, category->name, methods);
    class_append_methods(cls, methods);
    properties_append(&state_of(cls)->properties, properties);
    protocols_append(&state_of(cls)->protocols, category->protocols);
    if (methods)
        class_methods_changed(cls, nullptr);
}

static void attach(Class cls, const struct objc_image *image,
                   const struct compiled_category *category) {
    attach_half(cls, category, category->instance_methods, category->properties);
    attach_half(cls->isa, category, category->class_methods,
                image->flags & IMAGE_HAS_CLASS_PROPERTIES ? category->class_properties : nullptr);
}

// A built-in library's classes are all zeros until its initializer has run.
static bool can_attach_to(Class cls) {
    return !loader_missing_import_name(cls) && cls->data && class_has(cls, CLASS_IS_REALIZED);
}

void category_add(const struct objc_image *image, const struct compiled_category *category) {
    Class cls = live_class(category->cls);
    if (!cls) {
        TRACE(PRINT_CLASS_SETUP,
              "CLASS: IGNORING category ?\?\?(%s) %p with missing weak-linked target class",
              category->name, (void *)category);
    } else if (can_attach_to(cls)) {
        attach(cls, image, category);
    } else {
        struct vector *list = map_vector(&waiting, cls);
        vector_push(list, category);
        vector_push(list, image);
    }
}

void categories_attach_waiting(Class cls) {
    struct vector list = map_take_vector(&waiting, cls);
    for (size_t i = 0; i < list.count; i += 2)
        attach(cls, list.items[i + 1], list.items[i]);
    vector_free(&list);
}

static bool lies_in(const struct objc_image *image, const void *address) {
    return darwin_dyld_image_header_containing_address(address) == image->header;
}

static void detach_half(Class cls, const struct objc_image *image) {
    struct class_state *state = state_of(cls);
    for (size_t i = state->methods.count; i--;)
        if (lies_in(image, ((struct objc_method *)state->methods.items[i])->types))
            vector_remove_at(&state->methods, i);
    for (size_t i = state->properties.count; i--;)
        if (lies_in(image, state->properties.items[i]))
            vector_remove_at(&state->properties, i);
    class_methods_changed(cls, nullptr);
}

void category_remove(const struct objc_image *image, const struct compiled_category *category) {
    Class cls = live_class(category->cls);
    struct vector *list = cls ? value_of(map_find(&waiting, cls)) : nullptr;
    long index = list ? vector_index(list, category) : -1;
    if (index >= 0) {
        vector_remove_at(list, index + 1);
        vector_remove_at(list, index);
    } else if (cls && can_attach_to(cls)) {
        detach_half(cls, image);
        detach_half(cls->isa, image);
    }
}
