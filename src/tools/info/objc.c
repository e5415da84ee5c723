#include "tools/info/objc.h"

#include "loader/support/paths.h"
#include "macho/commands.h"

// Offsets in the structures that the compiler writes.
enum {
    CLASS_METACLASS = 0,
    CLASS_SUPERCLASS = 8,
    CLASS_DATA = 32,
    DATA_NAME = 24,
    DATA_METHODS = 32
};
enum { CATEGORY_NAME = 0, CATEGORY_CLASS = 8, CATEGORY_METHODS = 16, CATEGORY_CLASS_METHODS = 24 };
enum { METHOD_FUNCTION = 16, RELATIVE_METHOD_FUNCTION = 8 };

static uint64_t follow(const struct contents *contents, uint64_t address) {
    return pointer_at(contents, address).value;
}

static const char *follow_to_name(const struct contents *contents, uint64_t address) {
    uint64_t name = follow(contents, address);
    return name ? name_in(bytes_at(contents->image, name), 0) : nullptr;
}

static uint64_t class_data(const struct contents *contents, uint64_t class) {
    const uint64_t swift_bits = 7;
    return follow(contents, class + CLASS_DATA) & ~swift_bits;
}

static const char *name_of_class(const struct contents *contents, struct pointer class) {
    static const char prefix[] = "_OBJC_CLASS_$_";
    if (class.import != NO_IMPORT) {
        const char *symbol = contents->imports.items[class.import].import.name;
        return symbol + (starts_with(symbol, prefix) ? strlen(prefix) : 0);
    }
    return class.value ? follow_to_name(contents, class_data(contents, class.value) + DATA_NAME)
                       : nullptr;
}

static struct objc_definition read_class(const struct contents *contents, struct pointer class) {
    struct pointer superclass = pointer_at(contents, class.value + CLASS_SUPERCLASS);
    uint64_t metaclass = follow(contents, class.value + CLASS_METACLASS);
    return (struct objc_definition){
        .class_name = name_of_class(contents, class),
        .superclass_name = name_of_class(contents, superclass),
        .instance_methods = follow(contents, class_data(contents, class.value) + DATA_METHODS),
        .class_methods = follow(contents, class_data(contents, metaclass) + DATA_METHODS),
        .address = class.value,
        .superclass = superclass.import == NO_IMPORT ? superclass.value : 0};
}

static struct objc_definition read_category(const struct contents *contents,
                                            struct pointer category) {
    uint64_t at = category.value;
    return (struct objc_definition){
        .class_name = name_of_class(contents, pointer_at(contents, at + CATEGORY_CLASS)),
        .category_name = follow_to_name(contents, at + CATEGORY_NAME),
        .instance_methods = follow(contents, at + CATEGORY_METHODS),
        .class_methods = follow(contents, at + CATEGORY_CLASS_METHODS),
        .address = at};
}

static void read_list(const struct contents *contents, const char *name, objc_definition_list *list,
                      struct objc_definition (*read)(const struct contents *, struct pointer)) {
    const struct section *section =
        macho_section_named(contents->image->macho.header, "__DATA*", name);
    if (!section || section->size > bytes_at(contents->image, section->addr).size)
        return;
    for (uint64_t i = 0; i < section->size / 8; i++)
        APPEND(list, read(contents, pointer_at(contents, section->addr + i * 8)));
}

void read_objc_classes(const struct contents *contents, const char *section,
                       objc_definition_list *classes) {
    read_list(contents, section, classes, read_class);
}

void read_objc_categories(const struct contents *contents, const char *section,
                          objc_definition_list *categories) {
    read_list(contents, section, categories, read_category);
}

static uint64_t follow_offset(const struct contents *contents, uint64_t address) {
    struct reader reader = reader_at(bytes_at(contents->image, address), 0);
    return address + (uint64_t)(int32_t)read_integer(&reader, 4);
}

// A relative method's first offset leads to a selector reference, not to the name itself.
bool read_objc_method(const struct contents *contents, uint64_t list, uint32_t index,
                      struct objc_method *method) {
    enum { HEADER_SIZE = 8, ENTRY_SIZE_BITS = 0xfffc, SMALLEST_ENTRY = 12 };
    const uint32_t is_relative = 0x80000000;
    struct bytes bytes = bytes_at(contents->image, list);
    struct reader header = reader_at(bytes, 0);
    uint32_t flags = read_integer(&header, 4), count = read_integer(&header, 4);
    uint64_t entry_size = flags & ENTRY_SIZE_BITS;
    if (!list || index >= count || entry_size < SMALLEST_ENTRY ||
        !range_fits(HEADER_SIZE, count * entry_size, bytes.size))
        return false;
    uint64_t entry = list + HEADER_SIZE + index * entry_size;
    if (flags & is_relative)
        *method = (struct objc_method){follow_to_name(contents, follow_offset(contents, entry)),
                                       follow_offset(contents, entry + RELATIVE_METHOD_FUNCTION)};
    else
        *method = (struct objc_method){follow_to_name(contents, entry),
                                       follow(contents, entry + METHOD_FUNCTION)};
    return true;
}
