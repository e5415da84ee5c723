// The Objective-C classes and categories that an image defines.
#pragma once

#include "tools/info/contents.h"

// Names are null where they cannot be read.
struct objc_definition {
    const char *class_name;
    const char *superclass_name; // of a class
    const char *category_name;   // of a category
    uint64_t instance_methods, class_methods;
    uint64_t address, superclass; // the latter is 0 unless this image defines it
};

typedef LIST(struct objc_definition) objc_definition_list;

// Appends those that a section such as __objc_classlist points to.
void read_objc_classes(const struct contents *contents, const char *section,
                       objc_definition_list *classes);
void read_objc_categories(const struct contents *contents, const char *section,
                          objc_definition_list *categories);

struct objc_method {
    const char *name;
    uint64_t function;
};

// False past the end of the list.
bool read_objc_method(const struct contents *contents, uint64_t list, uint32_t index,
                      struct objc_method *method);
