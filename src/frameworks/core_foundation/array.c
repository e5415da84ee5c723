#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/string.h"

#include <stdlib.h>
#include <string.h>

struct cf_array {
    struct cf_object object;
    struct cf_callbacks callbacks;
    const void **values;
    long count, capacity;
};

struct cf_callbacks cf_object_callbacks;

// A program's structure for values ends before `hash`.
struct cf_callbacks cf_value_callbacks(const struct cf_callbacks *given) {
    struct cf_callbacks callbacks = {};
    if (given)
        memcpy(&callbacks, given, offsetof(struct cf_callbacks, hash));
    return callbacks;
}

void cf_describe_value(const struct cf_callbacks *callbacks, const void *value,
                       struct cf_string *onto) {
    struct cf_string *description CF_SCOPED =
        callbacks->copy_description ? callbacks->copy_description(value) : nullptr;
    if (description)
        darwin_CFStringAppend(onto, description);
    else
        cf_string_printf(onto, "<%p>", value);
}

static void finalize(void *object) {
    struct cf_array *array = object;
    for (long i = 0; i < array->count; i++)
        cf_let_go(&array->callbacks, array->values[i]);
    free(array->values);
}

static bool equal(const void *one, const void *other) {
    const struct cf_array *first = one, *second = other;
    bool same = first->count == second->count;
    for (long i = 0; same && i < first->count; i++)
        same = cf_same(&first->callbacks, first->values[i], second->values[i]);
    return same;
}

static void describe(const void *object, struct cf_string *onto) {
    const struct cf_array *array = object;
    cf_append_character(onto, '(');
    for (long i = 0; i < array->count; i++) {
        cf_string_printf(onto, "%s\n    ", i ? "," : "");
        cf_describe_value(&array->callbacks, array->values[i], onto);
    }
    cf_string_printf(onto, "\n)");
}

static const void *retain_object([[maybe_unused]] const void *allocator, const void *object) {
    return darwin_CFRetain(object);
}

static void release_object([[maybe_unused]] const void *allocator, const void *object) {
    darwin_CFRelease(object);
}

static BOOL objects_equal(const void *one, const void *other) { return darwin_CFEqual(one, other); }

void cf_arrays_start() {
    cf_operations[CF_ARRAY] = (struct cf_operations){"CFArray", finalize, equal, nullptr, describe};
    cf_object_callbacks = (struct cf_callbacks){
        0, retain_object, release_object, darwin_CFCopyDescription, objects_equal, darwin_CFHash};
}

size_t darwin_CFArrayGetTypeID() { return CF_ARRAY; }
long darwin_CFArrayGetCount(const struct cf_array *array) { return array->count; }

const void *darwin_CFArrayGetValueAtIndex(const struct cf_array *array, long index) {
    cf_check_range("CFArrayGetValueAtIndex", (struct cf_range){index, 1}, array->count);
    return array->values[index];
}

void darwin_CFArrayGetValues(const struct cf_array *array, struct cf_range range,
                             const void **values) {
    for (long i = 0; i < range.length; i++)
        values[i] = darwin_CFArrayGetValueAtIndex(array, range.location + i);
}

void darwin_CFArrayApplyFunction(const struct cf_array *array, struct cf_range range,
                                 void (*function)(const void *value, void *context),
                                 void *context) {
    for (long i = 0; i < range.length; i++)
        function(darwin_CFArrayGetValueAtIndex(array, range.location + i), context);
}

long darwin_CFArrayGetFirstIndexOfValue(const struct cf_array *array, struct cf_range range,
                                        const void *value) {
    for (long i = range.location; i < range.location + range.length; i++)
        if (cf_same(&array->callbacks, darwin_CFArrayGetValueAtIndex(array, i), value))
            return i;
    return CF_NOT_FOUND;
}

int darwin_CFArrayContainsValue(const struct cf_array *array, struct cf_range range,
                                const void *value) {
    return darwin_CFArrayGetFirstIndexOfValue(array, range, value) != CF_NOT_FOUND;
}

struct cf_array *darwin_CFArrayCreateMutable([[maybe_unused]] const void *allocator,
                                             [[maybe_unused]] long limit,
                                             const struct cf_callbacks *callbacks) {
    struct cf_array *array = cf_create(CF_ARRAY, sizeof *array);
    array->object.flags = CF_IS_MUTABLE;
    array->callbacks = cf_value_callbacks(callbacks);
    return array;
}

void darwin_CFArrayInsertValueAtIndex(struct cf_array *array, long index, const void *value) {
    cf_check_mutable("CFArrayInsertValueAtIndex", array);
    cf_check_range("CFArrayInsertValueAtIndex", (struct cf_range){index, 0}, array->count);
    if (array->count == array->capacity)
        array->values =
            cf_resize(array->values, array->capacity = 2 * array->count + 4, sizeof value);
    memmove(array->values + index + 1, array->values + index,
            (array->count - index) * sizeof value);
    array->values[index] = cf_keep(&array->callbacks, value);
    array->count++;
}

void darwin_CFArrayAppendValue(struct cf_array *array, const void *value) {
    darwin_CFArrayInsertValueAtIndex(array, array->count, value);
}

void darwin_CFArrayAppendArray(struct cf_array *array, const struct cf_array *other,
                               struct cf_range range) {
    for (long i = 0; i < range.length; i++)
        darwin_CFArrayAppendValue(array, darwin_CFArrayGetValueAtIndex(other, range.location + i));
}

void darwin_CFArrayRemoveValueAtIndex(struct cf_array *array, long index) {
    cf_check_mutable("CFArrayRemoveValueAtIndex", array);
    const void *value = darwin_CFArrayGetValueAtIndex(array, index);
    array->count--;
    memmove(array->values + index, array->values + index + 1,
            (array->count - index) * sizeof value);
    cf_let_go(&array->callbacks, value);
}

void darwin_CFArrayRemoveAllValues(struct cf_array *array) {
    while (array->count)
        darwin_CFArrayRemoveValueAtIndex(array, array->count - 1);
}

void darwin_CFArraySetValueAtIndex(struct cf_array *array, long index, const void *value) {
    if (index == array->count) {
        darwin_CFArrayAppendValue(array, value);
        return;
    }
    cf_check_mutable("CFArraySetValueAtIndex", array);
    const void *old = darwin_CFArrayGetValueAtIndex(array, index);
    array->values[index] = cf_keep(&array->callbacks, value);
    cf_let_go(&array->callbacks, old);
}

struct comparator {
    long (*compare)(const void *one, const void *other, void *context);
    void *context;
};

static int compare_values(const void *one, const void *other, void *argument) {
    const struct comparator *comparator = argument;
    return comparator->compare(*(void **)one, *(void **)other, comparator->context);
}

void darwin_CFArraySortValues(struct cf_array *array, struct cf_range range,
                              long (*compare)(const void *, const void *, void *), void *context) {
    cf_check_mutable("CFArraySortValues", array);
    cf_check_range("CFArraySortValues", range, array->count);
    qsort_r(array->values + range.location, range.length, sizeof *array->values, compare_values,
            &(struct comparator){compare, context});
}

struct cf_array *darwin_CFArrayCreate(const void *allocator, const void *const *values, long count,
                                      const struct cf_callbacks *callbacks) {
    struct cf_array *array = darwin_CFArrayCreateMutable(allocator, 0, callbacks);
    for (long i = 0; i < count; i++)
        darwin_CFArrayAppendValue(array, values[i]);
    array->object.flags = 0;
    return array;
}

struct cf_array *darwin_CFArrayCreateCopy(const void *allocator, const struct cf_array *array) {
    return darwin_CFArrayCreate(allocator, array->values, array->count, &array->callbacks);
}

struct cf_array *darwin_CFArrayCreateMutableCopy(const void *allocator, [[maybe_unused]] long limit,
                                                 const struct cf_array *array) {
    struct cf_array *copy = darwin_CFArrayCreateCopy(allocator, array);
    copy->object.flags = CF_IS_MUTABLE;
    return copy;
}
