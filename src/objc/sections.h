// Finding an image's __objc_* sections, which may lie in any of its data segments.
#pragma once

#include "objc/support/containers.h"

// Null, with a size of 0, if there is none.
void *image_section(const void *header, const char *name, unsigned long *size);

// A section of pointers. The vector lends the image's own memory.
struct vector image_pointers(const void *header, const char *name);
