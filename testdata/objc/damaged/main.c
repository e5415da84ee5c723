// A class with +load and a category on it, laid out by hand. Each macro is a field that -D spoils.
#include <stdint.h>
#include <stdio.h>

#define IN(name) __attribute__((section("__DATA," name), used))
#define WILD ((void *)8)

#ifndef SELECTOR
#define SELECTOR "load"
#endif
#ifndef LISTED
#define LISTED &cls
#endif
#ifndef SUPERCLASS
#define SUPERCLASS &nsobject
#endif
#ifndef METACLASS
#define METACLASS &meta
#endif
#ifndef FLAGS
#define FLAGS 0
#endif
#ifndef NAME
#define NAME "Handmade"
#endif
#ifndef METHOD_SIZE
#define METHOD_SIZE 24
#endif
#ifndef METHOD_COUNT
#define METHOD_COUNT 1
#endif
#ifndef METHOD_NAME
#define METHOD_NAME "load"
#endif
#ifndef FUNCTION
#define FUNCTION load
#endif
#ifndef IVAR_OFFSET
#define IVAR_OFFSET &offset
#endif
#ifndef CATEGORY_CLASS
#define CATEGORY_CLASS &cls
#endif
#ifndef PROTOCOL
#define PROTOCOL &protocol
#endif

struct class {
    const void *isa, *superclass, *cache, *vtable, *data;
};

struct class_data {
    uint32_t flags, start, size, reserved;
    const void *layout, *name, *methods, *protocols, *ivars, *weak_layout, *properties;
};

extern struct class nsobject __asm__("_OBJC_CLASS_$_NSObject"),
    nsobject_meta __asm__("_OBJC_METACLASS_$_NSObject"), _objc_empty_cache;
extern char **environ;

static int32_t offset = 4; // within the superclass, so it has to slide
static void load() { printf("%d\n", offset); }

static const struct {
    uint32_t size, count;
    const void *name, *types, *function;
} methods = {METHOD_SIZE, METHOD_COUNT, METHOD_NAME, "v16@0:8", FUNCTION};

static const struct {
    uint32_t size, count;
    const void *offset, *name, *type;
    uint32_t alignment_log2, ivar_size;
} ivars = {32, 1, IVAR_OFFSET, "number", "i", 2, 4};

const void *protocol[12] = {nullptr, "Promise"};
static const void *protocols[] = {(void *)1, PROTOCOL};

static const struct class_data meta_data = {1, 40, 40, .name = "Handmade", &methods},
                               data = {FLAGS, 4, 8, .name = NAME, .ivars = &ivars};
struct class meta = {&nsobject_meta, &nsobject_meta, &_objc_empty_cache, nullptr, &meta_data},
             cls = {METACLASS, SUPERCLASS, &_objc_empty_cache, nullptr, &data};
static const void *category[6] = {"Extra", CATEGORY_CLASS, nullptr, nullptr, protocols};

IN("__objc_imageinfo") static uint32_t image_info[2];
IN("__objc_selrefs") static const void *selector = SELECTOR;
IN("__objc_classlist") static const void *listed = LISTED;
IN("__objc_nlclslist") static const void *with_load = &cls;
IN("__objc_catlist") static const void *categories = category;

int main() {}
