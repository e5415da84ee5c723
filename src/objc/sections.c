#include "objc/sections.h"

#include "mydyld/dyld.h"
#include "system/core/translate.h"

void *image_section(const void *header, const char *name, unsigned long *size) {
    static const char segments[][16] = {"__DATA", "__DATA_CONST", "__DATA_DIRTY"};
    void *contents = nullptr;
    for (size_t i = 0; i < COUNT_OF(segments) && !contents; i++)
        contents = darwin_getsectiondata(header, segments[i], name, size);
    return contents;
}

struct vector image_pointers(const void *header, const char *name) {
    unsigned long size;
    void **items = image_section(header, name, &size);
    return (struct vector){.items = items, .count = size / sizeof *items};
}
