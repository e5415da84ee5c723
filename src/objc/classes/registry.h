// Which images and classes there are. Unless it is public, a function needs the runtime lock.
#pragma once

#include "objc/classes/class.h"

// A Mach-O image, a built-in library (no header), or the classes made at run time (no path either).
struct objc_image {
    const char *path;
    const void *header;
    uint32_t flags;
    struct vector classes;
};

extern struct vector objc_images;
extern struct objc_image dynamic_classes;

struct objc_image *image_with_header(const void *header);

void classes_reserve(size_t class_count);

// Makes the class findable by name, unless another has that name. Returns what now stands for it.
Class classes_add(struct objc_image *image, Class cls);

// Takes it out of the registry and the hierarchy. Call both for a group of classes that go at once.
void classes_remove(Class cls);
void classes_free(Class cls);

Class classes_find(const char *name);
Class class_of_metaclass(Class meta);

// A compiled class can give way: to null if a weak-linked superclass is missing, or to the address
// that objc_getFutureClass promised for it.
void class_replace(Class compiled, Class replacement);
void class_forget_replacement(Class compiled);
Class live_class(Class cls);
bool some_class_is_replaced();

bool class_lacks_weak_superclass(Class cls);

// Whether it is, or descends from, a class of a framework that we lack.
bool class_is_unavailable(Class cls);

Class darwin_objc_getClass(const char *name);
const char *darwin_class_getImageName(Class cls);

// categories.c

// Attaches it now, or when its class is realized.
void category_add(const struct objc_image *image, const struct compiled_category *category);
void categories_attach_waiting(Class cls);
void category_remove(const struct objc_image *image, const struct compiled_category *category);

// load.c

void load_image(const void *header);
void load_forget_image(const void *header);
