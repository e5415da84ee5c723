// Works out an image's fixups, and applies them.
#pragma once

#include "loader/resolve.h"

struct fixup {
    uint64_t place; // from the image's header
    uintptr_t value;
    const struct binding *binding; // null for a rebase
    size_t import_number;
    int64_t addend; // beyond the import's own
};

struct fixup_observer {
    // Optional. Sees each import, resolved or not; returning false fails the evaluation. Without it
    // an unresolved import does that.
    bool (*import)(struct fixup_observer *self, size_t number, const struct binding *binding);
    void (*fixup)(struct fixup_observer *self, const struct fixup *fixup);
};

// Reports the fixups of an image to which they have not been applied, and changes nothing in it.
[[nodiscard]] bool evaluate_fixups(struct image *image, struct fixup_observer *observer);

// With `now`, as with RTLD_NOW, a missing lazy symbol is an error too. Constant data is left
// writable.
[[nodiscard]] bool apply_fixups(struct image *image, bool now);
