#include "objc/classes/registry.h"

#include "mydyld/dyld.h"
#include "mydyld/loader.h"
#include "objc/classes/protocols.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"
#include "system/blocks/blocks.h"

#include <string.h>

struct vector objc_images;
struct objc_image dynamic_classes;

static struct map classes_by_name, future_classes, replacements;

struct objc_image *image_with_header(const void *header) {
    FOR_EACH (struct objc_image *, image, objc_images)
        if (header && image->header == header)
            return image;
    return nullptr;
}

void class_replace(Class compiled, Class replacement) {
    map_add(&replacements, compiled)->value = replacement;
}

bool some_class_is_replaced() { return replacements.count; }

Class live_class(Class cls) {
    struct map_entry *replaced = cls ? map_find(&replacements, cls) : nullptr;
    return replaced ? replaced->value : cls;
}

bool class_is_unavailable(Class cls) {
    while (cls && !loader_missing_import_name(cls))
        cls = cls->superclass;
    return cls;
}

bool class_lacks_weak_superclass(Class cls) {
    while (!loader_missing_import_name(cls) && cls->superclass)
        cls = cls->superclass;
    return !loader_missing_import_name(cls) && cls->data &&
           !class_has(cls, CLASS_IS_ROOT | CLASS_IS_REALIZED);
}

static const char *path_for_message(Class cls) {
    const char *path = darwin_class_getImageName(cls);
    return path ? path : "??";
}

static void report_duplicate(Class first, Class second, const char *second_path) {
    (objc_options[DEBUG_DUPLICATE_CLASSES] ? objc_fatal : objc_inform)(
        "Class %s is implemented in both %s (%p) and %s (%p). This may cause spurious casting "
        "failures and mysterious crashes. One of the duplicates must be removed or renamed.",
        darwin_class_getName(first), path_for_message(first), (void *)first,
        second_path ? second_path : "??", (void *)second);
}

static Class fulfil_future(Class cls, const char *name) {
    struct map_entry *promised = future_classes.count ? names_find(&future_classes, name) : nullptr;
    if (!promised)
        return cls;
    Class future = memcpy(promised->value, cls, sizeof *cls);
    map_erase(&future_classes, promised);
    class_replace(cls, future);
    return future;
}

void classes_reserve(size_t class_count) { map_reserve(&classes_by_name, class_count); }

Class classes_add(struct objc_image *image, Class cls) {
    const char *name = class_known_name(cls);
    if (name && image->header)
        cls = fulfil_future(cls, name);
    vector_push(&image->classes, cls);
    if (!name)
        return cls;
    struct map_entry *entry = names_add(&classes_by_name, name);
    if (entry->value)
        report_duplicate(entry->value, cls, image->path);
    else
        entry->value = cls;
    return cls;
}

static struct map_entry *entry_with_name_of(Class cls) {
    const char *name = class_known_name(cls);
    return name ? names_find(&classes_by_name, name) : nullptr;
}

void classes_remove(Class cls) {
    struct map_entry *entry = entry_with_name_of(cls);
    if (value_of(entry) == cls)
        map_erase(&classes_by_name, entry);
    if (class_has(cls, CLASS_IS_REALIZED)) {
        class_unlink(cls->isa);
        class_unlink(cls);
    }
}

void classes_free(Class cls) {
    if (class_has(cls, CLASS_IS_REALIZED)) {
        class_discard_state(cls->isa);
        class_discard_state(cls);
    }
}

void class_forget_replacement(Class compiled) {
    struct map_entry *replaced = map_find(&replacements, compiled);
    if (replaced)
        map_erase(&replacements, replaced);
}

Class classes_find(const char *name) { return value_of(names_find(&classes_by_name, name)); }

Class class_of_metaclass(Class meta) {
    Class named = value_of(entry_with_name_of(meta));
    if (named && named->isa == meta)
        return named;
    FOR_EACH (struct objc_image *, image, objc_images)
        FOR_EACH (Class, cls, image->classes)
            if (cls->isa == meta)
                return cls;
    objc_fatal("no class for metaclass %p", (void *)meta);
}

static Class usable(Class cls) {
    if (cls && !class_is_unavailable(cls))
        realized(cls);
    return cls;
}

static Class find_usable(const char *name) {
    HOLD(RUNTIME_LOCK);
    return usable(classes_find(name));
}

typedef BOOL class_hook(const char *name, Class *found);
static class_hook *_Atomic get_class_hook;

static BOOL find_no_class([[maybe_unused]] const char *name, Class *found) {
    *found = nullptr;
    return false;
}

void darwin_objc_setHook_getClass(class_hook *hook, class_hook **previous) {
    HOLD(RUNTIME_LOCK);
    *previous = get_class_hook ? get_class_hook : find_no_class;
    get_class_hook = hook;
}

// A hook that asks for the class it is looking for must not be asked again.
static Class ask_hook(const char *name) {
    static thread_local struct vector asking;
    FOR_EACH (const char *, outer, asking)
        if (strcmp(outer, name) == 0)
            return nullptr;
    vector_push(&asking, name);
    Class found = nullptr;
    bool answered = get_class_hook(name, &found);
    if (!--asking.count)
        vector_free(&asking);
    return answered ? found : nullptr;
}

Class darwin_objc_getClass(const char *name) {
    Class cls = name ? find_usable(name) : nullptr;
    return cls || !name || !get_class_hook ? cls : ask_hook(name);
}

Class darwin_objc_getRequiredClass(const char *name) {
    Class cls = darwin_objc_getClass(name);
    if (!cls)
        objc_fatal("link error: class '%s' not found.", name);
    return cls;
}

Class darwin_objc_getMetaClass(const char *name) {
    Class cls = darwin_objc_getClass(name);
    if (!cls && name)
        objc_inform("class `%s' not linked into application", name);
    return cls ? cls->isa : nullptr;
}

Class darwin_objc_getFutureClass(const char *name) {
    HOLD(RUNTIME_LOCK);
    Class cls = find_usable(name);
    if (!cls)
        cls = value_of(names_find(&future_classes, name));
    if (cls)
        return cls;
    struct {
        struct objc_class cls;
        struct compiled_class compiled;
        char name[];
    } *future = objc_allocate(sizeof *future + strlen(name) + 1);
    future->compiled.name = strcpy(future->name, name);
    future->cls.data = (uintptr_t)&future->compiled;
    return names_add(&future_classes, future->name)->value = &future->cls;
}

static void collect_usable(struct vector *into, const struct objc_image *image) {
    FOR_EACH (Class, cls, image->classes)
        if (!class_is_unavailable(cls))
            vector_push(into, usable(cls));
}

static struct vector all_classes() {
    HOLD(RUNTIME_LOCK);
    struct vector classes = {};
    FOR_EACH (struct objc_image *, image, objc_images)
        collect_usable(&classes, image);
    return classes;
}

Class *darwin_objc_copyClassList(unsigned *count) {
    struct vector classes = all_classes();
    return vector_hand_out(&classes, count);
}

Class *darwin_objc_copyRealizedClassList(unsigned *count) {
    HOLD(RUNTIME_LOCK);
    struct vector classes = {};
    FOR_EACH (struct objc_image *, image, objc_images)
        FOR_EACH (Class, cls, image->classes)
            if (class_has(cls, CLASS_IS_REALIZED))
                vector_push(&classes, cls);
    return vector_hand_out(&classes, count);
}

int darwin_objc_getClassList(Class *buffer, int capacity) {
    struct vector classes = all_classes();
    int count = classes.count;
    for (int i = 0; buffer && i < count && i < capacity; i++)
        buffer[i] = classes.items[i];
    vector_free(&classes);
    return count;
}

static struct vector classes_of_header(const void *header, bool dynamic) {
    HOLD(RUNTIME_LOCK);
    struct vector classes = {};
    const struct objc_image *image = dynamic ? &dynamic_classes : image_with_header(header);
    if (image)
        collect_usable(&classes, image);
    return classes;
}

Class *darwin_objc_copyClassesForImageHeader(const void *header, unsigned *count) {
    struct vector classes = classes_of_header(header, false);
    return vector_hand_out(&classes, count);
}

// `image` is a Mach header, a handle from dlopen, null for the caller's, or -1 for none.
void darwin_objc_enumerateClasses(const void *image, const char *prefix, struct protocol *protocol,
                                  Class ancestor, struct block *block) {
    bool dynamic = image == (void *)-1;
    const void *header = image;
    if (!image)
        header = darwin_dyld_image_header_containing_address(__builtin_return_address(0));
    else if (!dynamic && darwin_dyld_image_header_containing_address(image) != image)
        header = darwin__dyld_get_dlopen_image_header((void *)image);

    struct vector classes [[gnu::cleanup(vector_free)]] = classes_of_header(header, dynamic);
    BOOL stop = false;
    for (size_t i = 0; i < classes.count && !stop; i++) {
        Class cls = classes.items[i];
        if ((!prefix || strncmp(darwin_class_getName(cls), prefix, strlen(prefix)) == 0) &&
            (!protocol || class_or_ancestor_conforms(cls, protocol)) &&
            (!ancestor || class_descends_from(cls->superclass, ancestor)))
            ((void (*)(void *, Class, BOOL *))block->invoke)(block, cls, &stop);
    }
}
