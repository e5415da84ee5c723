#include "frameworks/core_foundation/base.h"

#include "frameworks/core_foundation/string.h"
#include "objc/messages/send.h"
#include "objc/objects/object.h"
#include "system/core/errors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct cf_operations cf_operations[CF_TYPE_COUNT];
struct objc_class cf_object_class, cf_string_class, darwin___CFConstantStringClassReference;

const void *darwin_kCFAllocatorDefault, *darwin_kCFAllocatorSystemDefault,
    *darwin_kCFAllocatorMalloc, *darwin_kCFAllocatorNull, *darwin_kCFNull;

void *cf_resize(void *memory, size_t count, size_t size) {
    memory = reallocarray(memory, count ? count : 1, size);
    if (!memory)
        stop_program("CoreFoundation: out of memory");
    return memory;
}

char *cf_copy_text(const char *text, size_t length) {
    char *copy = cf_resize(nullptr, length + 1, 1);
    *(char *)mempcpy(copy, text, length) = '\0';
    return copy;
}

void *cf_create(enum cf_type type, size_t size) {
    struct cf_object *object = objc_allocate(size);
    object->isa = type == CF_STRING ? &cf_string_class : &cf_object_class;
    object->type = type;
    atomic_init(&object->references, 1);
    return object;
}

void *cf_make_permanent(void *object) {
    ((struct cf_object *)object)->references = 0;
    return object;
}

void cf_check_range(const char *function, struct cf_range range, long length) {
    if (range.location < 0 || range.length < 0 || range.location > length - range.length)
        stop_program("%s: range {%ld, %ld} out of bounds; length %ld", function, range.location,
                     range.length, length);
}

void cf_check_mutable(const char *function, const void *object) {
    if (!(((const struct cf_object *)object)->flags & CF_IS_MUTABLE))
        stop_program("%s: attempt to mutate an immutable object", function);
}

static bool is_foreign(const void *object) {
    if (!is_in_memory((id)object))
        return true;
    Class isa = ((const struct cf_object *)object)->isa;
    return isa != &cf_object_class && isa != &cf_string_class &&
           isa != &darwin___CFConstantStringClassReference;
}

static const struct cf_operations *operations_of(const void *object) {
    return &cf_operations[((const struct cf_object *)object)->type];
}

static void check_not_null(const char *function, const void *object) {
    if (!object)
        stop_program("*** %s() called with NULL ***", function);
}

size_t darwin_CFGetTypeID(const void *object) {
    check_not_null("CFGetTypeID", object);
    return is_foreign(object) ? CF_FOREIGN : ((const struct cf_object *)object)->type;
}

// The count stays above 0, which means permanent, while the object is finalized.
enum { CF_DEALLOCATING = 1U << 30 };

int cf_try_retain(struct cf_object *object) {
    uint32_t count = object->references;
    while (count && count < CF_DEALLOCATING &&
           !atomic_compare_exchange_weak(&object->references, &count, count + 1)) {
    }
    return count < CF_DEALLOCATING;
}

int cf_is_deallocating(const struct cf_object *object) {
    return object->references >= CF_DEALLOCATING;
}

void *darwin_CFRetain(const void *object) {
    check_not_null("CFRetain", object);
    if (is_foreign(object))
        return darwin_objc_retain((id)object);
    cf_try_retain((struct cf_object *)object);
    return (void *)object;
}

static bool release_was_last(struct cf_object *object) {
    uint32_t count = object->references;
    while (count && count < CF_DEALLOCATING &&
           !atomic_compare_exchange_weak(&object->references, &count,
                                         count == 1 ? CF_DEALLOCATING : count - 1)) {
    }
    return count == 1;
}

void darwin_CFRelease(const void *released) {
    check_not_null("CFRelease", released);
    struct cf_object *object = (struct cf_object *)released;
    if (is_foreign(object)) {
        darwin_objc_release((id)object);
    } else if (release_was_last(object)) {
        if (object->isa->data) // it can have weak references and associated objects
            darwin_objc_destructInstance((id)object);
        if (operations_of(object)->finalize)
            operations_of(object)->finalize(object);
        free(object);
    }
}

void *cf_retain_optional(const void *object) { return object ? darwin_CFRetain(object) : nullptr; }

void cf_release_optional(const void *object) {
    if (object)
        darwin_CFRelease(object);
}

const void *darwin_CFAutorelease(const void *object) {
    check_not_null("CFAutorelease", object);
    // Without the runtime no pool is ever popped.
    return cf_object_class.data ? darwin_objc_autorelease((id)object) : object;
}

long darwin_CFGetRetainCount(const void *object) {
    if (is_foreign(object))
        return (long)objc_send(object, SELECTOR(retain_count));
    uint32_t count = ((const struct cf_object *)object)->references;
    return count ? count : INT64_MAX;
}

int darwin_CFEqual(const void *one, const void *other) {
    check_not_null("CFEqual", one);
    check_not_null("CFEqual", other);
    if (one == other)
        return true;
    if (is_foreign(one))
        return objc_ask(one, darwin_sel_registerName("isEqual:"), other);
    return darwin_CFGetTypeID(one) == darwin_CFGetTypeID(other) && operations_of(one)->equal &&
           operations_of(one)->equal(one, other);
}

size_t darwin_CFHash(const void *object) {
    check_not_null("CFHash", object);
    if (is_foreign(object))
        return (size_t)objc_send(object, darwin_sel_registerName("hash"));
    const struct cf_operations *operations = operations_of(object);
    if (operations->hash)
        return operations->hash(object);
    return operations->equal ? darwin_CFGetTypeID(object) : (size_t)object;
}

struct cf_string *darwin_CFCopyDescription(const void *object) {
    if (!object)
        return nullptr;
    if (is_foreign(object))
        return cf_retain_optional(objc_send(object, SELECTOR(description)));
    struct cf_string *description = darwin_CFStringCreateMutable(nullptr, 0);
    if (operations_of(object)->describe)
        operations_of(object)->describe(object, description);
    else
        cf_string_printf(description, "<%s %p>", operations_of(object)->name, object);
    return description;
}

struct cf_string *darwin_CFCopyTypeIDDescription(size_t type) {
    const char *name = type < CF_TYPE_COUNT ? cf_operations[type].name : nullptr;
    return cf_string_from_utf8(name ? name : "Not A Type");
}

void darwin_CFShow(const void *object) {
    char *text = cf_describe_as_utf8(object);
    dprintf(STDERR_FILENO, "%s\n", text);
    free(text);
}

const void *darwin_CFAllocatorGetDefault() { return darwin_kCFAllocatorSystemDefault; }
size_t darwin_CFAllocatorGetTypeID() { return CF_ALLOCATOR; }
size_t darwin_CFNullGetTypeID() { return CF_NULL; }

void *darwin_CFAllocatorAllocate(const void *allocator, long size) {
    return size > 0 && allocator != darwin_kCFAllocatorNull ? malloc(size) : nullptr;
}

void darwin_CFAllocatorDeallocate(const void *allocator, void *memory) {
    if (allocator != darwin_kCFAllocatorNull)
        free(memory);
}

void *darwin_CFAllocatorReallocate(const void *allocator, void *memory, long size) {
    if (size > 0 && allocator != darwin_kCFAllocatorNull)
        return realloc(memory, size);
    darwin_CFAllocatorDeallocate(allocator, memory);
    return nullptr;
}

// A command-line program has no bundle, and loads none.
void *darwin_CFBundleGetMainBundle() { return nullptr; }

static void *singleton(enum cf_type type) {
    return cf_make_permanent(cf_create(type, sizeof(struct cf_object)));
}

void cf_base_start() {
    cf_operations[CF_ALLOCATOR].name = "CFAllocator";
    cf_operations[CF_NULL].name = "CFNull";
    darwin_kCFAllocatorSystemDefault = singleton(CF_ALLOCATOR);
    darwin_kCFAllocatorMalloc = singleton(CF_ALLOCATOR);
    darwin_kCFAllocatorNull = singleton(CF_ALLOCATOR);
    darwin_kCFNull = singleton(CF_NULL);
}
