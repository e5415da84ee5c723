// Which image a class came from, and which classes an image has.
#include "mydyld/dyld.h"
#include "objc/classes/registry.h"
#include "objc/support/locks.h"

#include <string.h>

typedef BOOL image_name_hook(Class cls, const char **path);
static image_name_hook *_Atomic current_hook;

static BOOL find_image_name(Class cls, const char **path) {
    HOLD(RUNTIME_LOCK);
    const void *header = darwin_dyld_image_header_containing_address(cls);
    Class described = class_has(cls, CLASS_IS_META) ? class_described_by(cls) : cls;
    FOR_EACH (struct objc_image *, image, objc_images)
        if (image->header ? image->header == header
                          : vector_index(&image->classes, described) >= 0) {
            *path = image->path;
            return image->path != nullptr;
        }
    *path = nullptr;
    return false;
}

void darwin_objc_setHook_getImageName(image_name_hook *hook, image_name_hook **previous) {
    HOLD(RUNTIME_LOCK);
    *previous = current_hook ? current_hook : find_image_name;
    current_hook = hook;
}

const char *darwin_class_getImageName(Class cls) {
    const char *path;
    return cls && (current_hook ? current_hook : find_image_name)(cls, &path) ? path : nullptr;
}

const char **darwin_objc_copyImageNames(unsigned *count) {
    HOLD(RUNTIME_LOCK);
    struct vector paths = {};
    FOR_EACH (struct objc_image *, image, objc_images)
        if (image->path)
            vector_push(&paths, image->path);
    return vector_hand_out(&paths, count);
}

static const char **copy_class_names(const struct objc_image *image, unsigned *count) {
    struct vector names = {};
    for (size_t i = 0; image && i < image->classes.count; i++)
        vector_push(&names, darwin_class_getName(image->classes.items[i]));
    return vector_hand_out(&names, count);
}

const char **darwin_objc_copyClassNamesForImage(const char *path, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    FOR_EACH (struct objc_image *, image, objc_images)
        if (path && image->path && strcmp(image->path, path) == 0)
            return copy_class_names(image, count);
    return copy_class_names(nullptr, count);
}

const char **darwin_objc_copyClassNamesForImageHeader(const void *header, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return copy_class_names(image_with_header(header), count);
}
