// A depth-first walk over the links between images, in load-command order. It keeps its own stack,
// so a long chain of libraries cannot overflow the thread's.
#pragma once

#include "loader/image.h"

enum step { STEP_INTO, STEP_OVER, STEP_STOP };

struct walker {
    // Called each time a link leads to an image, so it must itself notice one that it has seen. For
    // the root, `from` is null and the link's kind is 0.
    enum step (*enter)(struct walker *self, struct link link, struct image *from);
    // Optional. Called after the dependents of an image that was stepped into.
    void (*leave)(struct walker *self, struct image *image);
};

// False if it was stopped, or ran out of memory.
[[nodiscard]] bool walk_images(struct walker *walker, struct image *root);

// Marks what the root needs: all that it reaches by references, and by links that have none of the
// `skipped` LINK_* bits. Images that have the mark already, or are `settled`, are not entered.
[[nodiscard]] bool mark_needed(struct image *root, uint64_t mark, unsigned skipped,
                               bool (*settled)(const struct image *));

// Calls `initialize` on the root and its dependents in dyld's order, each once in the process's
// life.
[[nodiscard]] bool in_initializer_order(struct image *root, void (*initialize)(struct image *));
