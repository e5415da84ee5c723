#include "objc/validation.h"

#include "macho/commands.h"
#include "mydyld/dyld.h"
#include "mydyld/loader.h"
#include "objc/classes/builtin.h"
#include "objc/classes/registry.h"
#include "objc/sections.h"
#include "objc/support/diagnostics.h"

#include <string.h>

enum { DEEPEST_HIERARCHY = 4096, REMEMBERED_SEGMENTS = 8 };

// Each allows those before it. Constant data is writable only while its image is being connected.
enum access { NO_ACCESS, READ, CONNECT, WRITE };

// The part of a segment that comes from the file.
struct area {
    uintptr_t start, size;
    const char *last_nul; // any string that starts no later ends in the area
    enum access access;
    const void *header;
    bool is_code;
    bool is_new; // the runtime has not read its image
};

struct check {
    const void *header;
    struct area recent[REMEMBERED_SEGMENTS];
    unsigned lookups;
};

static void require(const struct check *check, bool is_sound, const char *what) {
    if (!is_sound)
        objc_fatal("%s has damaged Objective-C metadata: bad %s",
                   darwin_dyld_image_path_containing_address(check->header), what);
}

static enum access access_to(const struct segment_command *segment) {
    if (!(segment->initprot & VM_PROT_READ))
        return NO_ACCESS;
    if (!(segment->initprot & VM_PROT_WRITE))
        return READ;
    return segment->flags & SG_READ_ONLY ? CONNECT : WRITE;
}

[[gnu::cold]] static struct area look_up_area(const void *address) {
    const struct mach_header *header = darwin_dyld_image_header_containing_address(address);
    unsigned long size;
    if (!header || !image_section(header, "__objc_imageinfo", &size))
        return (struct area){};
    FOR_EACH_COMMAND (segment_command, segment, header, LC_SEGMENT_64) {
        uintptr_t start = segment->vmaddr + darwin__dyld_get_image_slide(header);
        if (access_to(segment) && (uintptr_t)address - start < segment->filesize)
            return (struct area){
                .start = start,
                .size = segment->filesize,
                .last_nul = memrchr((void *)start, '\0', segment->filesize),
                .access = access_to(segment),
                .header = header,
                .is_code = segment->initprot & VM_PROT_EXECUTE,
                .is_new = !image_with_header(header),
            };
    }
    return (struct area){};
}

// All zeros for an address that is in no Objective-C image. It lasts until the next call.
static inline const struct area *area_of(struct check *check, const void *address) {
    for (const struct area *area = check->recent; area < check->recent + REMEMBERED_SEGMENTS;
         area++)
        if ((uintptr_t)address - area->start < area->size)
            return area;
    struct area *oldest = &check->recent[check->lookups++ % REMEMBERED_SEGMENTS];
    *oldest = look_up_area(address);
    return oldest;
}

// How many bytes, from this one on, allow the access.
static inline size_t room_in(const struct area *area, const void *address, enum access access) {
    return area->access >= access ? area->start + area->size - (uintptr_t)address : 0;
}

static inline void check_readable(struct check *check, const void *start, size_t size,
                                  const char *what) {
    require(check, room_in(area_of(check, start), start, READ) >= size, what);
}

static inline void check_own(struct check *check, const void *start, size_t size,
                             enum access access, const char *what) {
    const struct area *area = area_of(check, start);
    require(check, area->header == check->header && room_in(area, start, access) >= size, what);
}

static inline void check_string(struct check *check, const char *text, const char *what) {
    require(check, text && text <= area_of(check, text)->last_nul, what);
}

static void check_list(struct check *check, const struct compiled_list *list,
                       size_t least_entry_size, const char *what) {
    if (!list)
        return;
    check_readable(check, list, sizeof *list, what);
    require(check, !list->count || list_entry_size(list) >= least_entry_size, what);
    check_readable(check, list, sizeof *list + list->count * list_entry_size(list), what);
}

static void check_methods(struct check *check, const struct compiled_list *list) {
    if (!list)
        return;
    check_readable(check, list, sizeof *list, "method list");
    bool is_relative = list->entry_size_and_flags & LIST_IS_RELATIVE;
    check_list(check, list,
               is_relative ? sizeof(struct relative_method) : sizeof(struct compiled_method),
               "method list");
    for (size_t i = 0; i < list->count; i++) {
        const struct relative_method *relative = list_entry(list, i);
        if (is_relative)
            check_readable(check, follow_offset(&relative->name), sizeof(SEL), "method name");
        struct compiled_method method = list_method(list, i);
        check_string(check, method.name, "method name");
        if (method.imp && strcmp(method.name, "load") == 0)
            require(check, area_of(check, method.imp)->is_code, "+load method");
    }
}

static void check_protocol(struct check *check, const struct compiled_protocol *protocol) {
    check_readable(check, protocol, offsetof(struct compiled_protocol, protocols), "protocol");
    check_string(check, protocol->name, "protocol name");
}

static void check_protocols(struct check *check, const struct compiled_protocol_list *list) {
    if (!list)
        return;
    size_t words = room_in(area_of(check, list), list, READ) / sizeof(void *);
    require(check, words && list->count < words, "protocol list");
    for (size_t i = 0; i < list->count; i++)
        check_protocol(check, list->protocols[i]);
}

// A class or a metaclass, as `meta_flag` says.
static const struct compiled_class *check_half(struct check *check, Class cls, uint32_t meta_flag) {
    bool is_aligned = (uintptr_t)cls % alignof(struct objc_class) == 0;
    require(check, is_aligned && room_in(area_of(check, cls), cls, WRITE) >= sizeof *cls, "class");
    const struct compiled_class *compiled = class_data(cls);
    check_readable(check, compiled, sizeof *compiled, "class data");
    require(check, (compiled->flags & (~COMPILED_CLASS_FLAGS | CLASS_IS_META)) == meta_flag,
            "class flags");
    if (compiled->name)
        check_string(check, compiled->name, "class name");
    return compiled;
}

static void check_members(struct check *check, const struct compiled_class *compiled) {
    check_methods(check, compiled->methods);
    check_protocols(check, compiled->protocols);
    check_list(check, compiled->ivars, sizeof(struct objc_ivar), "ivar list");
    check_list(check, compiled->properties, sizeof(struct objc_property), "property list");
}

static void check_realizable(struct check *check, Class cls) {
    const struct compiled_class *compiled = class_data(cls);
    const struct compiled_class *meta = check_half(check, cls->isa, CLASS_IS_META);
    require(check, !compiled->name || !meta->name || strcmp(compiled->name, meta->name) == 0,
            "metaclass");
    check_members(check, compiled);
    check_members(check, meta);
}

static bool is_system_class(Class cls) {
    return cls == NSOBJECT_CLASS || is_exported_class(cls) || loader_missing_import_name(cls);
}

// A class and its superclasses, as far as they lie in new images.
static void check_lineage(struct check *check, Class cls, bool is_realized_at_once) {
    for (int depth = 0; cls && !is_system_class(cls); cls = cls->superclass, depth++) {
        const struct area *area = area_of(check, cls);
        require(check, depth < DEEPEST_HIERARCHY && area->header, "superclass");
        if (!area->is_new)
            return;
        check_half(check, cls, 0);
        if (is_realized_at_once)
            check_realizable(check, cls);
    }
}

static void *own_section(struct check *check, const char *name, enum access access,
                         unsigned long *size) {
    void *contents = image_section(check->header, name, size);
    if (*size)
        check_own(check, contents, *size, access, name);
    return contents;
}

static struct vector own_pointers(struct check *check, const char *name, enum access access) {
    unsigned long size;
    void **items = own_section(check, name, access, &size);
    return (struct vector){.items = items, .count = size / sizeof *items};
}

static void check_references(struct check *check) {
    struct vector selectors = own_pointers(check, "__objc_selrefs", CONNECT);
    FOR_EACH (SEL, selector, selectors)
        check_string(check, selector, "selector reference");
    unsigned long size;
    const struct message_reference *calls = own_section(check, "__objc_msgrefs", CONNECT, &size);
    for (size_t i = 0; i < size / sizeof *calls; i++)
        check_string(check, calls[i].selector, "selector reference");
    own_pointers(check, "__objc_classrefs", CONNECT);
    own_pointers(check, "__objc_superrefs", CONNECT);
}

static void check_protocol_section(struct check *check, const char *name, enum access access) {
    struct vector protocols = own_pointers(check, name, access);
    FOR_EACH (const struct compiled_protocol *, protocol, protocols)
        check_protocol(check, protocol);
}

static void check_classes(struct check *check, const char *section, bool have_load) {
    struct vector classes = own_pointers(check, section, READ);
    FOR_EACH (Class, cls, classes) {
        check_own(check, cls, sizeof *cls, WRITE, "class list");
        check_lineage(check, cls, have_load);
    }
}

static void check_categories(struct check *check, const char *section, bool have_load,
                             bool have_class_properties) {
    size_t size = have_class_properties ? sizeof(struct compiled_category)
                                        : offsetof(struct compiled_category, class_properties);
    struct vector categories = own_pointers(check, section, READ);
    FOR_EACH (const struct compiled_category *, category, categories) {
        check_own(check, category, size, READ, "category");
        check_string(check, category->name, "category name");
        check_lineage(check, category->cls, have_load);
        check_methods(check, category->instance_methods);
        check_methods(check, category->class_methods);
        check_protocols(check, category->protocols);
        check_list(check, category->properties, sizeof(struct objc_property), "property list");
        if (have_class_properties)
            check_list(check, category->class_properties, sizeof(struct objc_property),
                       "property list");
    }
}

void validate_image(const void *header) {
    struct check check = {header};
    unsigned long size;
    const struct compiled_image_info *info = own_section(&check, "__objc_imageinfo", READ, &size);
    bool has_class_properties = size >= sizeof *info && info->flags & IMAGE_HAS_CLASS_PROPERTIES;
    check_references(&check);
    check_protocol_section(&check, "__objc_protolist", READ);
    check_protocol_section(&check, "__objc_protorefs", CONNECT);
    check_classes(&check, "__objc_classlist", false);
    check_classes(&check, "__objc_nlclslist", true);
    check_categories(&check, "__objc_catlist", false, has_class_properties);
    check_categories(&check, "__objc_nlcatlist", true, has_class_properties);
}

void validate_ivar_offset(Class cls, const int32_t *offset) {
    struct check check = {darwin_dyld_image_header_containing_address(cls)};
    if (area_of(&check, cls)->header)
        check_own(&check, offset, sizeof *offset, WRITE, "ivar offset");
}
