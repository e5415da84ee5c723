// Declared properties. Attributes are a string such as T@"NSString",C,V_name: each is a letter or a
// quoted name, and then its value.
#include "objc/classes/class.h"
#include "objc/support/locks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct attribute_text {
    const char *name, *value;
    size_t name_length, value_length;
};

void properties_append(struct vector *properties, const struct compiled_list *list) {
    for (size_t i = list_count(list); i--;)
        vector_push(properties, list_entry(list, i));
}

struct objc_property *properties_find(const struct vector *properties, const char *name) {
    for (size_t i = properties->count; i--;) {
        struct objc_property *property = properties->items[i];
        if (strcmp(property->name, name) == 0)
            return property;
    }
    return nullptr;
}

size_t property_size(const char *name, const struct objc_property_attribute *attributes,
                     unsigned count) {
    size_t size = sizeof(struct objc_property) + strlen(name) + 2;
    for (size_t i = 0; i < count; i++)
        if (attributes[i].value)
            size += strlen(attributes[i].name) + strlen(attributes[i].value) + strlen("\"\",");
    return size;
}

struct objc_property *property_build(void *memory, const char *name,
                                     const struct objc_property_attribute *attributes,
                                     unsigned count) {
    struct objc_property *property = memory;
    char *text = (char *)(property + 1);
    property->name = text;
    property->attributes = text = stpcpy(text, name) + 1;
    *text = '\0';
    for (size_t i = 0; i < count; i++) {
        const char *quote = strlen(attributes[i].name) > 1 ? "\"" : "";
        if (attributes[i].value)
            text += sprintf(text, "%s%s%s%s%s", text == property->attributes ? "" : ",", quote,
                            attributes[i].name, quote, attributes[i].value);
    }
    return property;
}

struct objc_property *darwin_class_getProperty(Class cls, const char *name) {
    HOLD(RUNTIME_LOCK);
    struct objc_property *property = nullptr;
    for (; cls && name && !property; cls = cls->superclass)
        property = properties_find(&realized(cls)->properties, name);
    return property;
}

struct objc_property **darwin_class_copyPropertyList(Class cls, unsigned *count) {
    HOLD(RUNTIME_LOCK);
    return vector_copy_out_reversed(cls ? &realized(cls)->properties : &(struct vector){}, count);
}

static bool add_property(Class cls, const char *name,
                         const struct objc_property_attribute *attributes, unsigned count,
                         bool replace) {
    HOLD(RUNTIME_LOCK);
    struct objc_property *old = darwin_class_getProperty(cls, name);
    if (!cls || !name || (old && !replace))
        return false;
    void *memory = class_allocate(cls, property_size(name, attributes, count));
    struct objc_property *property = property_build(memory, name, attributes, count);
    if (old && old == properties_find(&state_of(cls)->properties, name))
        old->attributes = property->attributes;
    else
        vector_push(&state_of(cls)->properties, property);
    return true;
}

int darwin_class_addProperty(Class cls, const char *name,
                             const struct objc_property_attribute *attributes, unsigned count) {
    return add_property(cls, name, attributes, count, false);
}

void darwin_class_replaceProperty(Class cls, const char *name,
                                  const struct objc_property_attribute *attributes,
                                  unsigned count) {
    add_property(cls, name, attributes, count, true);
}

const char *darwin_property_getName(const struct objc_property *property) { return property->name; }

const char *darwin_property_getAttributes(const struct objc_property *property) {
    return property->attributes;
}

// Skips what is malformed.
static bool next_attribute(const char **cursor, struct attribute_text *attribute) {
    while (*cursor && *(*cursor += strspn(*cursor, ","))) {
        const char *start = *cursor, *end = *cursor = strchrnul(start, ',');
        const char *closing = *start == '"' ? memchr(start + 1, '"', end - start - 1) : nullptr;
        if (*start != '"')
            *attribute = (struct attribute_text){start, start + 1, 1, end - start - 1};
        else if (closing)
            *attribute = (struct attribute_text){start + 1, closing + 1, closing - start - 1,
                                                 end - closing - 1};
        else
            continue;
        return true;
    }
    return false;
}

static const char *store_text(char **room, const char *text, size_t length) {
    const char *stored = memcpy(*room, text, length);
    *room += length + 1;
    return stored;
}

struct objc_property_attribute *
darwin_property_copyAttributeList(const struct objc_property *property, unsigned *count_out) {
    const char *text = property ? property->attributes : nullptr, *cursor = text;
    struct attribute_text attribute;
    size_t count = 0;
    while (next_attribute(&cursor, &attribute))
        count++;
    if (count_out)
        *count_out = count;
    if (!count)
        return nullptr;

    struct objc_property_attribute *list =
        objc_allocate((count + 1) * sizeof *list + strlen(text) + 2 * count);
    char *room = (char *)(list + count + 1);
    for (size_t i = 0; next_attribute(&text, &attribute); i++) {
        list[i].name = store_text(&room, attribute.name, attribute.name_length);
        list[i].value = store_text(&room, attribute.value, attribute.value_length);
    }
    return list;
}

char *darwin_property_copyAttributeValue(const struct objc_property *property, const char *name) {
    const char *cursor = property && name && *name ? property->attributes : nullptr;
    struct attribute_text attribute;
    while (next_attribute(&cursor, &attribute))
        if (attribute.name_length == strlen(name) &&
            memcmp(attribute.name, name, attribute.name_length) == 0)
            return strndup(attribute.value, attribute.value_length);
    return nullptr;
}
