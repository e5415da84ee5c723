// Tells those who asked when images come and go. The caller holds the loading lock.
#pragma once

#include "loader/image.h"

// After binding, before any initializer: add-image callbacks, then the Objective-C hook.
void announce_images(const image_list *added);

// After their terminators, while they are still mapped.
void announce_removal(const image_list *removed);

// A copy of the image list, which callbacks may change while they are told of it.
image_list listed_images();

// The form in which callbacks take several images. Freeing `headers` frees both.
struct image_arrays {
    const void **headers;
    const char **paths;
};

struct image_arrays image_arrays_of(const image_list *list);
