#include "loader/waiting_imports.h"

#include "loader/interpose.h"
#include "loader/protection.h"

struct waiting_import {
    struct image *image;
    struct macho_import import;
    uint64_t place;
};

static LIST(struct waiting_import) waiting;

bool wait_for_import(struct image *image, const struct macho_import *import, uint64_t place) {
    return LIST_PUSH(&waiting, (struct waiting_import){image, *import, place});
}

static bool still_waits(struct waiting_import *entry) {
    struct binding binding = {entry->import};
    resolve_import(entry->image, symbol_of(&entry->import), &binding);
    if (binding.resolution != RESOLVED ||
        !image_keep_alive(entry->image, binding.definition.image) ||
        !set_constant_data_writable(entry->image, true))
        return true;
    binding.definition.image->permanent |= entry->image->from_launch;
    store_pointer(entry->image, entry->place,
                  interposed_address(binding.definition.address, entry->image));
    return !set_constant_data_writable(entry->image, false);
}

static bool outlives(struct waiting_import *entry) { return !entry->image->dying; }

static void keep_waiting_if(bool (*keep)(struct waiting_import *)) {
    size_t kept = 0;
    for (size_t i = 0; i < waiting.count; i++)
        if (keep(&waiting.items[i]))
            waiting.items[kept++] = waiting.items[i];
    waiting.count = kept;
}

void retry_waiting_imports() { keep_waiting_if(still_waits); }
void forget_waiting_imports_of_dying_images() { keep_waiting_if(outlives); }
