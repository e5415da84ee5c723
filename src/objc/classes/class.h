// A class as the runtime sees it. It is *realized* when first needed, which gives it a class_state,
// and *initialized* before its first message.
#pragma once

#include "objc/compiled.h"
#include "objc/support/containers.h"

#include <pthread.h>

struct objc_method {
    SEL name;
    const char *types;
    IMP imp;
    bool is_stock; // NSObject's own, and never replaced
};

enum class_state_flag {
    CLASS_HAS_STATE = 1 << 15, // which is complete only once it is realized
    CLASS_IS_REALIZED = 1 << 16,
    CLASS_IS_INITIALIZED = 1 << 17,
    CLASS_AWAITS_SUPERCLASS = 1 << 18, // its +initialize ran within its superclass's
    CLASS_IS_LOAD_SCHEDULED = 1 << 19,
    CLASS_IS_ALLOCATED = 1 << 20, // by objc_allocateClassPair
    CLASS_IS_UNDER_CONSTRUCTION = 1 << 21,
    CLASS_NEEDS_CONSTRUCTING = 1 << 22, // it or a superclass has a .cxx_construct
    CLASS_NEEDS_DESTRUCTING = 1 << 23,
    // The class is initialized and inherits NSObject's methods of one kind, so that a caller may do
    // what they would, and skip the message.
    CLASS_HAS_STOCK_COUNTING = 1 << 24,
    CLASS_HAS_STOCK_ALLOCATING = 1 << 25,
    CLASS_HAS_STOCK_CORE = 1 << 26,
    CLASS_SHORTCUTS = CLASS_HAS_STOCK_COUNTING | CLASS_HAS_STOCK_ALLOCATING | CLASS_HAS_STOCK_CORE,
};

struct class_state {
    _Atomic uint32_t flags; // where a compiled_class has its own, so either can be asked
    uint32_t instance_start, instance_size;
    int version;
    const char *name;
    Class partner; // a class's metaclass, or a metaclass's class
    Class first_subclass, next_sibling, previous_sibling;
    struct vector methods, properties, protocols; // later ones take precedence
    struct vector ivars;
    const struct compiled_list *compiled_methods; // where its own +load is
    const uint8_t *strong_layout, *weak_layout;
    struct objc_method *constructor, *destructor;
    pthread_t initializing_thread;
    void *owned_memory;
};

enum { CLASS_DATA_MARKS = 7, METACLASS_VERSION = 7 };

static inline void *class_data(Class cls) { return (void *)(cls->data & ~CLASS_DATA_MARKS); }
static inline struct class_state *state_of(Class cls) { return class_data(cls); }
static inline bool class_has(Class cls, uint32_t flags) { return state_of(cls)->flags & flags; }

// As in -[Class method].
static inline char method_sign(Class cls) { return class_has(cls, CLASS_IS_META) ? '+' : '-'; }

#define FOR_EACH_SUBCLASS(subclass, cls) \
    for (Class subclass = state_of(cls)->first_subclass; subclass; \
         subclass = state_of(subclass)->next_sibling)

// class.c

const char *class_known_name(Class cls); // null if it is to be named on demand
bool class_descends_from(Class cls, Class ancestor);

// dynamic.c. The caller holds the runtime lock.

struct objc_image;

void class_make_pair(Class cls, Class meta, Class superclass, const char *name);
void class_register(struct objc_image *image, Class cls);

// hierarchy.c. The caller holds the runtime lock.

extern struct vector root_classes;

// Gives the class its state, and its place below its superclass.
void class_adopt_state(Class cls, struct class_state *state);

void class_link(Class cls);
void class_unlink(Class cls);
void class_discard_state(Class cls);

// Zeroed memory, or a copy, that lasts as long as the class.
void *class_allocate(Class cls, size_t size);
const char *class_copy_string(Class cls, const char *text);

// Updates caches and shortcuts from this class down, or everywhere if it is null. A null selector
// stands for all.
void class_methods_changed(Class cls, SEL selector);
void class_choose_shortcuts(Class cls);

// realize.c

// Returns the state. Takes the runtime lock if there is work to do.
struct class_state *class_realize_now(Class cls);

static inline struct class_state *realized(Class cls) {
    return class_has(cls, CLASS_IS_REALIZED) ? state_of(cls) : class_realize_now(cls);
}

static inline size_t class_instance_size(Class cls) {
    return (realized(cls)->instance_size + sizeof(id) - 1) & -sizeof(id);
}

// The class itself, or the class that a metaclass describes.
static inline Class class_described_by(Class cls) {
    return realized(cls)->flags & CLASS_IS_META ? state_of(cls)->partner : cls;
}

void class_find_structors(Class cls);

// initialize.c

// Returns once the calling thread may send messages to the class.
void class_initialize(Class cls);

// methods.c. The caller holds the runtime lock.

struct objc_method *class_own_method(Class cls, SEL selector);
struct objc_method *class_find_method(Class cls, SEL selector);
struct objc_method *class_append_method(Class cls, SEL selector, IMP imp, const char *types);
void class_append_methods(Class cls, const struct compiled_list *methods);

// properties.c

void properties_append(struct vector *properties, const struct compiled_list *list);
struct objc_property *properties_find(const struct vector *properties, const char *name);

struct objc_property_attribute {
    const char *name, *value;
};

// One allocation holds the property and its strings.
size_t property_size(const char *name, const struct objc_property_attribute *attributes,
                     unsigned count);
struct objc_property *property_build(void *memory, const char *name,
                                     const struct objc_property_attribute *attributes,
                                     unsigned count);

// ivars.c

// Makes a copy of an object's bytes own what its ivars refer to.
void ivars_adopt_copied(id copy, id original);

// What the rest of the runtime uses of the public interface.
const char *darwin_class_getName(Class cls);
Class darwin_class_getSuperclass(Class cls);
int darwin_class_addProperty(Class cls, const char *name,
                             const struct objc_property_attribute *attributes, unsigned count);
int darwin_class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment_log2,
                         const char *type);
