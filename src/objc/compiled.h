// What clang and the linkers put in an image's __objc_* sections.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct objc_object *id;
typedef struct objc_class *Class;
typedef const char *SEL; // the one copy of its name
typedef void (*IMP)();

// An argument or a method's result. Our own functions return int, to widen theirs.
typedef signed char BOOL;

struct objc_object {
    _Atomic uintptr_t isa;
};

struct objc_class {
    Class isa, superclass;
    struct method_cache *_Atomic cache;
    void *unused_vtable;
    _Atomic uintptr_t data; // a compiled_class, then a class_state; Swift marks the low bits
};

// Methods, ivars and properties come in lists of this shape.
struct compiled_list {
    uint32_t entry_size_and_flags, count;
    char entries[];
};

constexpr uint32_t LIST_FLAGS = 0xffff0003;
constexpr uint32_t LIST_IS_RELATIVE = 0x80000000;

static inline uint32_t list_count(const struct compiled_list *list) {
    return list ? list->count : 0;
}

static inline size_t list_entry_size(const struct compiled_list *list) {
    return list->entry_size_and_flags & ~LIST_FLAGS;
}

static inline void *list_entry(const struct compiled_list *list, size_t index) {
    return (void *)(list->entries + index * list_entry_size(list));
}

struct compiled_method {
    const char *name, *types;
    IMP imp;
};

// Each is an offset from its own address. The name's leads to a selector reference.
struct relative_method {
    int32_t name, types, imp;
};

static inline void *follow_offset(const int32_t *offset) {
    return *offset ? (char *)offset + *offset : nullptr;
}

static inline struct compiled_method list_method(const struct compiled_list *list, size_t index) {
    if (!(list->entry_size_and_flags & LIST_IS_RELATIVE))
        return *(const struct compiled_method *)list_entry(list, index);
    const struct relative_method *method = list_entry(list, index);
    return (struct compiled_method){*(const char **)follow_offset(&method->name),
                                    follow_offset(&method->types), follow_offset(&method->imp)};
}

struct objc_ivar {
    int32_t *offset; // compiled code reads it at every access; null for an unnamed bit field
    const char *name, *type;
    uint32_t alignment_log2, size;
};

struct objc_property {
    const char *name, *attributes;
};

struct compiled_protocol_list {
    uintptr_t count;
    const struct compiled_protocol *protocols[];
};

struct compiled_protocol {
    Class isa;
    const char *name;
    const struct compiled_protocol_list *protocols;
    const struct compiled_list *methods[4]; // instance, class, optional instance, optional class
    const struct compiled_list *properties;
    uint32_t size, flags;
    // Present only as far as `size` reaches.
    const char **extended_types; // of all the methods, in order
    const char *demangled_name;
    const struct compiled_list *class_properties;
};

enum compiled_class_flag {
    CLASS_IS_META = 1 << 0,
    CLASS_IS_ROOT = 1 << 1,
    CLASS_HAS_CXX_STRUCTORS = 1 << 2,
    CLASS_IS_ARC = 1 << 7,
    CLASS_HAS_WEAK_WITHOUT_ARC = 1 << 9,
    CLASS_FORBIDS_ASSOCIATIONS = 1 << 10,
    COMPILED_CLASS_FLAGS = (1 << 15) - 1,
};

struct compiled_class {
    uint32_t flags, instance_start, instance_size, reserved;
    const uint8_t *strong_layout;
    const char *name;
    const struct compiled_list *methods;
    const struct compiled_protocol_list *protocols;
    const struct compiled_list *ivars;
    const uint8_t *weak_layout;
    const struct compiled_list *properties;
};

struct compiled_category {
    const char *name;
    Class cls;
    const struct compiled_list *instance_methods, *class_methods;
    const struct compiled_protocol_list *protocols;
    const struct compiled_list *properties;
    const struct compiled_list *class_properties; // present if the image's flags say so
};

struct compiled_image_info {
    uint32_t version, flags;
};

enum { IMAGE_REQUIRES_GC = 1 << 2, IMAGE_HAS_CLASS_PROPERTIES = 1 << 6 };

// A call site of the first x86_64 compilers.
struct message_reference {
    IMP send;
    SEL selector;
};
