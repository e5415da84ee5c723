// The runtime's start, and its side of dyld's hook: what happens as images come and go.
#include "macho/format.h"
#include "mydyld/dyld.h"
#include "mydyld/loader.h"
#include "objc/classes/builtin.h"
#include "objc/classes/protocols.h"
#include "objc/classes/registry.h"
#include "objc/exceptions/exceptions.h"
#include "objc/messages/selectors.h"
#include "objc/objects/object.h"
#include "objc/sections.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"
#include "objc/validation.h"

#include <stdlib.h>
#include <string.h>

enum { SDK_10_11 = 0xa0b00, SDK_10_13 = 0xa0d00 };

typedef void image_observer(const void *header);
static struct vector observers;

static const char *bundle_note(const struct objc_image *image) {
    const struct mach_header *header = image->header;
    return header->filetype == MH_BUNDLE ? " (bundle)" : "";
}

static struct objc_image *add_image(const char *path, const void *header) {
    unsigned long size;
    const struct compiled_image_info *info = image_section(header, "__objc_imageinfo", &size);
    struct objc_image *image = objc_allocate(sizeof *image + strlen(path) + 1);
    image->path = strcpy((char *)(image + 1), path);
    image->header = header;
    image->flags = size >= sizeof *info ? info->flags : 0;
    if (image->flags & IMAGE_REQUIRES_GC)
        objc_fatal("%s requires Objective-C garbage collection which is no longer supported.",
                   path);
    TRACE(PRINT_IMAGES, "IMAGES: loading image for %s%s%s", path, bundle_note(image),
          image->flags & IMAGE_HAS_CLASS_PROPERTIES ? " (has class properties)" : "");
    vector_push(&objc_images, image);
    return image;
}

static void read_selectors(const struct objc_image *image) {
    struct vector references = image_pointers(image->header, "__objc_selrefs");
    selectors_make_unique((SEL *)references.items, references.count);

    unsigned long size;
    struct message_reference *calls = image_section(image->header, "__objc_msgrefs", &size);
    for (size_t i = 0; i < size / sizeof *calls; i++)
        calls[i].selector = selector_named(calls[i].selector);
}

static void read_classes(struct objc_image *image) {
    struct vector classes = image_pointers(image->header, "__objc_classlist");
    classes_reserve(classes.count);
    vector_reserve(&image->classes, classes.count);
    FOR_EACH (Class, cls, classes) {
        if (!class_lacks_weak_superclass(cls)) {
            classes_add(image, cls);
            continue;
        }
        TRACE(PRINT_CLASS_SETUP, "CLASS: IGNORING class '%s' with missing weak-linked superclass",
              darwin_class_getName(cls));
        class_replace(cls, nullptr);
    }
}

static void redirect_class_references(const struct objc_image *image, const char *section) {
    struct vector references = image_pointers(image->header, section);
    for (size_t i = 0; i < references.count; i++)
        references.items[i] = live_class(references.items[i]);
}

// Needs the classes of all the images that arrive together.
static void connect_image(const struct objc_image *image) {
    if (some_class_is_replaced()) {
        redirect_class_references(image, "__objc_classrefs");
        redirect_class_references(image, "__objc_superrefs");
    }
    struct vector references = image_pointers(image->header, "__objc_protorefs");
    for (size_t i = 0; i < references.count; i++)
        references.items[i] = protocol_for(references.items[i]);

    struct vector categories = image_pointers(image->header, "__objc_catlist");
    FOR_EACH (const struct compiled_category *, category, categories)
        category_add(image, category);
}

static void read_images(unsigned count, const char *const *paths, const void *const *headers) {
    TRACE(PRINT_IMAGES, "IMAGES: processing %u newly-mapped images...", count);
    for (size_t i = 0; i < count; i++)
        validate_image(headers[i]);
    size_t first = objc_images.count;
    // dyld lists an image before those that it needs, whose categories its own must override.
    while (count--) {
        struct objc_image *image = add_image(paths[count], headers[count]);
        read_selectors(image);
        read_classes(image);
        struct vector protocols = image_pointers(image->header, "__objc_protolist");
        FOR_EACH (const struct compiled_protocol *, protocol, protocols)
            protocol_for(protocol);
    }
    for (size_t i = first; i < objc_images.count; i++)
        connect_image(objc_images.items[i]);
}

static void map_images(unsigned count, const char *const *paths, const void *const *headers) {
    HOLD(RUNTIME_LOCK);
    read_images(count, paths, headers);
    for (size_t i = 0; i < observers.count; i++)
        for (unsigned image = count; image--;)
            ((image_observer *)observers.items[i])(headers[image]);
}

static void initialize_image([[maybe_unused]] const char *path, const void *header) {
    exceptions_prepare_for(header);
    load_image(header);
}

static void unmap_image(const char *path, const void *header) {
    load_forget_image(header);
    HOLD(RUNTIME_LOCK);
    struct objc_image *image = image_with_header(header);
    if (!image)
        return;
    TRACE(PRINT_IMAGES, "IMAGES: unloading image for %s%s", path, bundle_note(image));
    struct vector categories = image_pointers(image->header, "__objc_catlist");
    FOR_EACH (const struct compiled_category *, category, categories)
        category_remove(image, category);
    struct vector protocols = image_pointers(image->header, "__objc_protolist");
    FOR_EACH (const struct compiled_protocol *, protocol, protocols)
        protocol_outlive(protocol);
    FOR_EACH (Class, cls, image->classes)
        classes_remove(cls);
    FOR_EACH (Class, cls, image->classes)
        classes_free(cls);
    struct vector compiled = image_pointers(image->header, "__objc_classlist");
    FOR_EACH (Class, cls, compiled)
        class_forget_replacement(cls);
    vector_remove(&objc_images, image);
    vector_free(&image->classes);
    free(image);
}

void darwin_objc_addLoadImageFunc(image_observer *observer) {
    HOLD(RUNTIME_LOCK);
    FOR_EACH (struct objc_image *, image, objc_images)
        if (image->header)
            observer(image->header);
    vector_push(&observers, observer);
}

// A program opts out of two newer behaviours by its age, or with an empty section.
static void read_program_options() {
    const void *header = loader_program()->vars.header;
    uint32_t sdk = darwin_dyld_get_program_sdk_version();
    unsigned long size;
    if (sdk < SDK_10_11 || image_section(header, "__objc_rawisa", &size))
        objc_options[DISABLE_NONPOINTER_ISA] = true;
    if (sdk < SDK_10_13 || image_section(header, "__objc_fork_ok", &size))
        objc_options[DISABLE_INITIALIZE_FORK_SAFETY] = true;
}

void darwin__objc_init() {
    if (objc_images.count)
        return;
    objc_read_options();
    read_program_options();
    locks_guard_fork();
    selectors_start();
    tagged_pointers_start();
    vector_push(&objc_images, &dynamic_classes);
    exceptions_start();
    builtin_classes_start();
    darwin__dyld_objc_notify_register(map_images, initialize_image, unmap_image);
}
