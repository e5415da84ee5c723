// The list of images in the form that debuggers read, which task_info points at. The layout is
// version 15 of <mach-o/dyld_images.h>.
#pragma once

#include <stdint.h>

struct image_info {
    const void *header;
    const char *path;
    uintptr_t modification_time;
};

struct all_image_infos {
    uint32_t version, count;
    struct image_info *_Atomic images; // null while it changes
    const void *notifier;
    bool detached_from_shared_region, libsystem_initialized;
    const void *dyld_header; // null, since we are no Mach-O file
    uintptr_t jit_and_crash_fields[6];
    uintptr_t uuid_count;
    const void *uuids;
    const struct all_image_infos *self;
    uintptr_t initial_count;
    uintptr_t error_fields[4];
    uintptr_t shared_cache_fields[4];
    uint64_t change_time;
    const char *dyld_path;
    uintptr_t reserved[13];
};

// It is kept up to date from the first call on.
const struct all_image_infos *all_image_infos();
