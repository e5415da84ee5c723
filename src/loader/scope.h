// Finds a symbol's definition among all the images, in list order.
#pragma once

#include "loader/lookup.h"

// The first definition that `asker` may see. For dlsym, `asker` is null.
bool lookup_flat(const struct image *asker, struct symbol symbol, struct definition *found);

// Among the images that take part in coalescing: the first strong definition, else the first weak.
bool lookup_coalesced(struct image *asker, struct symbol symbol, struct definition *found);

// The image that lookup_coalesced would choose, if an index has the whole answer; else null.
struct image *coalesce_by_index(const struct image *asker, uint64_t hash, uintptr_t *address);

// Says that the list is about to change at this position, other than by growing.
void scope_forget_from(size_t position);
