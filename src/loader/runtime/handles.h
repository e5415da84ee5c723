// What dlopen returns. A handle is its image's header address, so it can be checked without being
// followed; the low bit says RTLD_FIRST.
#pragma once

#include "loader/runtime/dlfcn_abi.h"
#include "loader/runtime/snapshot.h"

static inline void *handle_for(const struct image *image, bool first_only) {
    return (void *)(image_base(image) | first_only);
}

static inline bool handle_is_first_only(const void *handle) { return (uintptr_t)handle & 1; }

// Null for a bad handle. Needs the state lock.
static inline struct image *image_of_handle(const void *handle) {
    const void *header = (const void *)((uintptr_t)handle & ~(uintptr_t)1);
    return snapshot_image_with_header(current_snapshot(), header);
}

// `caller` is a return address, which decides whose run paths and dependents apply.
void *darwin_dlopen_from(const char *path, int mode, const void *caller);
void *dlsym_from(void *handle, const char *symbol, const void *caller);
int darwin_dlclose(void *handle);
