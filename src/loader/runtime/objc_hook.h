// The three moments at which an Objective-C runtime hears of images that have __objc_imageinfo.
#pragma once

#include "loader/image.h"

void notify_objc_mapped(const image_list *added);
void notify_objc_init(const struct image *image);
void notify_objc_unmapped(const struct image *image);

// The runtime can forget a bundle's classes, but not a library's, nor anything of Swift's.
bool objc_keeps_loaded(const struct image *image);
