// dyld_dynamic_interpose. Chained fixups are gone once applied, so the bound pointers are found by
// their value, among the image's initialised data.
#include "loader/interpose.h"
#include "loader/protection.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/support/report.h"
#include "macho/commands.h"
#include "macho/fixups.h"

static void replace_in_section(const struct image *image, const struct section *section,
                               const struct interposing_tuple *tuples, size_t count) {
    uintptr_t *word = macho_at(&image->macho, section->addr);
    if (section_type(section) == S_ZEROFILL || (uintptr_t)word % sizeof *word)
        return;
    for (uintptr_t *end = word + section->size / sizeof *word; word < end; word++) {
        if ((uintptr_t)word - (uintptr_t)tuples < count * sizeof *tuples)
            continue;
        for (size_t i = 0; i < count; i++) {
            if (*word == tuples[i].original && *word) {
                *word = tuples[i].replacement;
                break;
            }
        }
    }
}

void darwin_dyld_dynamic_interpose(const void *header, const struct interposing_tuple *tuples,
                                   size_t count) {
    lock_state();
    struct image *image = tuples ? image_of_handle(header) : nullptr;
    if (image) {
        if (!set_constant_data_writable(image, true))
            halt("dyld_dynamic_interpose: %s", failure_text());
        FOR_EACH_SEGMENT (segment, &image->macho)
            if (macho_segment_takes_fixups(&image->macho, segment))
                FOR_EACH_SECTION (section, segment)
                    replace_in_section(image, section, tuples, count);
        if (!set_constant_data_writable(image, false))
            halt("dyld_dynamic_interpose: %s", failure_text());
    }
    unlock_state();
}
