// Libraries loaded at launch can replace any function, wherever it is bound.
#pragma once

#include "loader/image.h"

struct interposing_tuple {
    uintptr_t replacement, original;
};

extern size_t interposer_count;

// Reads the tuples of every dylib in the list. It comes before any image is bound.
[[nodiscard]] bool collect_interposers();

uintptr_t find_interposer(uintptr_t address, const struct image *asker);

// What `asker`, which may be null, gets in place of an address.
static inline uintptr_t interposed_address(uintptr_t address, const struct image *asker) {
    return interposer_count ? find_interposer(address, asker) : address;
}
