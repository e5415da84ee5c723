// The loader's own heap. It bypasses a program's interposed malloc, which may itself call dlsym,
// and which did not exist yet when the first images were loaded.
#pragma once

#include "macho/error.h"

#include <stddef.h>

// These record "out of memory" as the failure when they return null or false.
void *loader_allocate(size_t size); // zeroed
void *loader_allocate_aligned(size_t alignment, size_t size);
char *loader_copy_string(const char *string);
void loader_free(void *memory);

// Reading a page and then writing it would take two faults. This takes one.
void fault_in_for_writing(void *start, size_t size);

// A growing array. All zeros is an empty one.
#define LIST(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }

[[nodiscard]] bool list_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#define LIST_RESERVE(list, needed) \
    ((needed) <= (list)->capacity || \
     list_grow(&(list)->items, &(list)->capacity, (needed), sizeof *(list)->items))

// NOLINTBEGIN(bugprone-inc-dec-in-conditions): && orders the two uses of the count
#define LIST_PUSH(list, ...) \
    (LIST_RESERVE(list, (list)->count + 1) && \
     ((list)->items[(list)->count++] = (__VA_ARGS__), true))
// NOLINTEND(bugprone-inc-dec-in-conditions)
