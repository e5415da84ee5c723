// Thread-local variables. Each image that has any gets a slot in every thread, which holds that
// thread's copy of the image's variables once it has used one.
#pragma once

#include "loader/image.h"

enum { MAX_IMAGES_WITH_THREAD_LOCALS = 1024 };

bool has_thread_locals(const struct image *image);
[[nodiscard]] bool set_up_thread_locals(const struct image *image);

// Takes back the slots of images whose dlopen has failed.
void forget_thread_locals_of_dying_images();
