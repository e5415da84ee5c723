#include "objc/classes/protocols.h"

#include "objc/classes/builtin.h"
#include "objc/messages/selectors.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#include <string.h>

enum { METHOD_KINDS = 4 };

struct method_description {
    SEL name;
    const char *types;
};

struct protocol_method {
    struct method_description description;
    const char *extended_types;
};

struct protocol {
    Class isa;
    const char *name;
    const struct compiled_protocol *unread; // few are ever looked into
    bool is_under_construction;
    struct vector protocols, methods[METHOD_KINDS], properties, class_properties;
};

static struct map protocols_by_name;

static int method_kind(bool required, bool instance) { return 2 * !required + !instance; }

static const char *copy_text(const char *text) {
    return text ? strcpy(objc_allocate(strlen(text) + 1), text) : nullptr;
}

static struct protocol *new_protocol(const char *name) {
    struct protocol *protocol = objc_allocate(sizeof *protocol);
    protocol->isa = PROTOCOL_CLASS;
    protocol->name = copy_text(name);
    return protocol;
}

struct protocol *protocol_for(const struct compiled_protocol *compiled) {
    struct map_entry *entry = names_add(&protocols_by_name, compiled->name);
    if (!entry->value) {
        struct protocol *protocol = entry->value = new_protocol(compiled->name);
        protocol->unread = compiled;
        entry->key = protocol->name;
        TRACE(PRINT_PROTOCOL_SETUP, "PROTOCOLS: protocol at %p is %s", entry->value,
              compiled->name);
    }
    return entry->value;
}

void protocols_append(struct vector *protocols, const struct compiled_protocol_list *list) {
    for (size_t i = list ? list->count : 0; i--;)
        vector_push(protocols, protocol_for(list->protocols[i]));
}

static void append_method(struct vector *methods, SEL selector, const char *types,
                          const char *extended_types) {
    struct protocol_method *method = objc_allocate(sizeof *method);
    *method = (struct protocol_method){{selector, copy_text(types)}, copy_text(extended_types)};
    vector_push(methods, method);
}

static void read_properties(struct vector *properties, const struct compiled_list *list) {
    for (size_t i = 0; i < list_count(list); i++) {
        const struct objc_property *compiled = list_entry(list, i);
        struct objc_property *copy = objc_allocate(sizeof *copy);
        *copy = (struct objc_property){copy_text(compiled->name), copy_text(compiled->attributes)};
        vector_push(properties, copy);
    }
}

#define FIELD_IF_PRESENT(compiled, field) \
    ((compiled)->size > offsetof(struct compiled_protocol, field) ? (compiled)->field : nullptr)

static struct protocol *contents(struct protocol *protocol) {
    const struct compiled_protocol *compiled = protocol->unread;
    if (!compiled)
        return protocol;
    protocol->unread = nullptr;
    for (size_t i = 0; compiled->protocols && i < compiled->protocols->count; i++)
        vector_push(&protocol->protocols, protocol_for(compiled->protocols->protocols[i]));
    const char **extended_types = FIELD_IF_PRESENT(compiled, extended_types);
    for (int kind = 0; kind < METHOD_KINDS; kind++)
        for (size_t i = 0; i < list_count(compiled->methods[kind]); i++) {
            struct compiled_method method = list_method(compiled->methods[kind], i);
            append_method(&protocol->methods[kind], selector_named(method.name), method.types,
                          extended_types ? *extended_types++ : nullptr);
        }
    read_properties(&protocol->properties, compiled->properties);
    read_properties(&protocol->class_properties, FIELD_IF_PRESENT(compiled, class_properties));
    return protocol;
}

void protocol_outlive(const struct compiled_protocol *compiled) {
    contents(protocol_for(compiled));
}

struct protocol *darwin_objc_getProtocol(const char *name) {
    HOLD(RUNTIME_LOCK);
    return name ? value_of(names_find(&protocols_by_name, name)) : nullptr;
}

struct protocol **darwin_objc_copyProtocolList(unsigned *count) {
    HOLD(RUNTIME_LOCK);
    struct vector all = {};
    for (size_t i = 0; i < protocols_by_name.capacity; i++)
        if (protocols_by_name.entries[i].key)
            vector_push(&all, protocols_by_name.entries[i].value);
    return vector_hand_out(&all, count);
}

const char *darwin_protocol_getName(const struct protocol *protocol) {
    return protocol ? protocol->name : "nil";
}

static bool any_conforms(const struct vector *protocols, struct protocol *other) {
    FOR_EACH (struct protocol *, protocol, *protocols)
        if (darwin_protocol_conformsToProtocol(protocol, other))
            return true;
    return false;
}

int darwin_protocol_conformsToProtocol(struct protocol *protocol, struct protocol *other) {
    HOLD(RUNTIME_LOCK);
    return protocol && other &&
           (strcmp(protocol->name, other->name) == 0 ||
            any_conforms(&contents(protocol)->protocols, other));
}

int darwin_protocol_isEqual(struct protocol *one, struct protocol *other) {
    return one == other || (one && other && strcmp(one->name, other->name) == 0);
}

struct protocol **darwin_protocol_copyProtocolList(struct protocol *protocol, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return vector_copy_out(protocol ? &contents(protocol)->protocols : &(struct vector){}, count);
}

static const struct protocol_method *find_method(struct protocol *protocol, SEL selector,
                                                 int kind) {
    if (!protocol)
        return nullptr;
    FOR_EACH (const struct protocol_method *, method, contents(protocol)->methods[kind])
        if (method->description.name == selector)
            return method;
    const struct protocol_method *inherited = nullptr;
    for (size_t i = 0; !inherited && i < protocol->protocols.count; i++)
        inherited = find_method(protocol->protocols.items[i], selector, kind);
    return inherited;
}

struct method_description darwin_protocol_getMethodDescription(struct protocol *protocol,
                                                               SEL selector, BOOL required,
                                                               BOOL instance) {
    HOLD(RUNTIME_LOCK);
    const struct protocol_method *method =
        find_method(protocol, selector, method_kind(required, instance));
    return method ? method->description : (struct method_description){};
}

const char *darwin__protocol_getMethodTypeEncoding(struct protocol *protocol, SEL selector,
                                                   BOOL required, BOOL instance) {
    HOLD(RUNTIME_LOCK);
    const struct protocol_method *method =
        find_method(protocol, selector, method_kind(required, instance));
    return method ? method->extended_types : nullptr;
}

struct method_description *darwin_protocol_copyMethodDescriptionList(struct protocol *protocol,
                                                                     BOOL required, BOOL instance,
                                                                     unsigned *count) {
    HOLD(RUNTIME_LOCK);
    struct vector methods = {};
    if (protocol)
        methods = contents(protocol)->methods[method_kind(required, instance)];
    if (count)
        *count = methods.count;
    if (!methods.count)
        return nullptr;
    struct method_description *list = objc_allocate((methods.count + 1) * sizeof *list);
    for (size_t i = 0; i < methods.count; i++)
        list[i] = ((struct protocol_method *)methods.items[i])->description;
    return list;
}

// The compiler does not record whether a property is optional: all count as required.
static struct vector *properties_of(struct protocol *protocol, bool required, bool instance) {
    if (!protocol || !required)
        return nullptr;
    return instance ? &contents(protocol)->properties : &contents(protocol)->class_properties;
}

struct objc_property *darwin_protocol_getProperty(struct protocol *protocol, const char *name,
                                                  BOOL required, BOOL instance) {
    HOLD(RUNTIME_LOCK);
    const struct vector *properties = properties_of(protocol, required, instance);
    if (!properties || !name)
        return nullptr;
    struct objc_property *property = properties_find(properties, name);
    for (size_t i = 0; !property && i < protocol->protocols.count; i++)
        property =
            darwin_protocol_getProperty(protocol->protocols.items[i], name, required, instance);
    return property;
}

struct objc_property **darwin_protocol_copyPropertyList2(struct protocol *protocol, unsigned *count,
                                                         BOOL required, BOOL instance) {
    HOLD(RUNTIME_LOCK);
    const struct vector *properties = properties_of(protocol, required, instance);
    return vector_copy_out(properties ? properties : &(struct vector){}, count);
}

struct objc_property **darwin_protocol_copyPropertyList(struct protocol *protocol,
                                                        unsigned *count) {
    return darwin_protocol_copyPropertyList2(protocol, count, true, true);
}

struct protocol *darwin_objc_allocateProtocol(const char *name) {
    if (darwin_objc_getProtocol(name))
        return nullptr;
    struct protocol *protocol = new_protocol(name);
    protocol->is_under_construction = true;
    return protocol;
}

void darwin_objc_registerProtocol(struct protocol *protocol) {
    HOLD(RUNTIME_LOCK);
    if (!protocol->is_under_construction) {
        objc_inform("objc_registerProtocol: protocol '%s' was already registered!", protocol->name);
        return;
    }
    protocol->is_under_construction = false;
    struct map_entry *entry = names_add(&protocols_by_name, protocol->name);
    if (!entry->value)
        entry->value = protocol;
}

static bool may_change(const struct protocol *protocol, const char *complaint) {
    if (protocol && !protocol->is_under_construction)
        objc_inform("%s '%s' is not under construction!", complaint, protocol->name);
    return protocol && protocol->is_under_construction;
}

void darwin_protocol_addProtocol(struct protocol *protocol, struct protocol *added) {
    HOLD(RUNTIME_LOCK);
    if (!added || !may_change(protocol, "protocol_addProtocol: modified protocol"))
        return;
    if (added->is_under_construction)
        objc_inform("protocol_addProtocol: added protocol '%s' is still under construction!",
                    added->name);
    else
        vector_push(&protocol->protocols, added);
}

void darwin_protocol_addMethodDescription(struct protocol *protocol, SEL selector,
                                          const char *types, BOOL required, BOOL instance) {
    HOLD(RUNTIME_LOCK);
    if (may_change(protocol, "protocol_addMethodDescription: protocol"))
        append_method(&protocol->methods[method_kind(required, instance)], selector,
                      types ? types : "", nullptr);
}

void darwin_protocol_addProperty(struct protocol *protocol, const char *name,
                                 const struct objc_property_attribute *attributes, unsigned count,
                                 BOOL required, BOOL instance) {
    HOLD(RUNTIME_LOCK);
    if (!name || !may_change(protocol, "protocol_addProperty: protocol") || !required)
        return;
    void *memory = objc_allocate(property_size(name, attributes, count));
    vector_push(properties_of(protocol, required, instance),
                property_build(memory, name, attributes, count));
}

int darwin_class_conformsToProtocol(Class cls, struct protocol *protocol) {
    HOLD(RUNTIME_LOCK);
    return cls && any_conforms(&realized(cls)->protocols, protocol);
}

bool class_or_ancestor_conforms(Class cls, struct protocol *protocol) {
    while (cls && !darwin_class_conformsToProtocol(cls, protocol))
        cls = cls->superclass;
    return cls;
}

int darwin_class_addProtocol(Class cls, struct protocol *protocol) {
    HOLD(RUNTIME_LOCK);
    if (!cls || !protocol || darwin_class_conformsToProtocol(cls, protocol))
        return false;
    vector_push(&state_of(cls)->protocols, protocol);
    return true;
}

struct protocol **darwin_class_copyProtocolList(Class cls, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return vector_copy_out_reversed(cls ? &realized(cls)->protocols : &(struct vector){}, count);
}
