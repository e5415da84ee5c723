// The image list as programs see it. Unwinders and crash handlers read it from signal handlers, so
// readers take no lock: a writer swaps in a new copy, and waits for the old one's readers to leave.
#pragma once

#include "loader/image.h"

struct image_range {
    uintptr_t start, end;
    struct image *image;
};

struct snapshot {
    size_t count;
    struct image **listed;       // in the order of their activation
    struct image_range ranges[]; // by address
};

// The images in it stay loaded until it is released.
struct snapshot_reader {
    const struct snapshot *snapshot;
    unsigned generation;
};

struct snapshot_reader acquire_snapshot();
void release_snapshot(const struct snapshot_reader *reader);

#define READ_SNAPSHOT(name) \
    [[gnu::cleanup(release_snapshot)]] const struct snapshot_reader name##_reader = \
        acquire_snapshot(); \
    const struct snapshot *(name) = name##_reader.snapshot

// For whoever holds either lock.
const struct snapshot *current_snapshot();

// The image with a segment at this address, or null.
struct image *snapshot_image_at(const struct snapshot *snapshot, const void *address);

// The image whose header is here, or null.
struct image *snapshot_image_with_header(const struct snapshot *snapshot, const void *header);

// These need both locks.
[[nodiscard]] bool publish_added_images(const image_list *added);
void publish_without_dying_images();

void forget_snapshot_readers();
