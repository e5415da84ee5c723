// What the readers of the fixup formats share.
#pragma once

#include "macho/fixups.h"

enum { SMALLEST_PAGE = 4096 };

struct fixup_walk {
    const struct macho *macho;
    struct macho_fixup_visitor *visitor;
    struct macho_error *error;
    const void *source; // for a format that is not kept in the image
    size_t import_count;
    uint64_t fixups_left; // bounds the work that a few bytes of opcodes can ask for
    uint64_t name_bytes_left;
    uint64_t segment_start, segment_size; // the segment last selected, from the header
    uint64_t expected_page;               // the last that the visitor was told of
};

[[nodiscard]] bool run_fixup_walk(bool (*read_format)(struct fixup_walk *), const void *source,
                                  const struct macho *macho, struct macho_fixup_visitor *visitor,
                                  struct macho_error *error);

[[nodiscard]] bool fixup_select_segment(struct fixup_walk *walk, unsigned index);
[[nodiscard]] bool fixup_select_segment_at(struct fixup_walk *walk, uint64_t place);
[[nodiscard]] bool fixup_announce(struct fixup_walk *walk, const struct macho_import *import);
bool fixup_refuse(struct fixup_walk *walk, uint64_t place);

// Whether a pointer at `place` lies in the selected segment.
[[nodiscard]] static inline bool fixup_allow(struct fixup_walk *walk, uint64_t place) {
    if (range_fits(place - walk->segment_start, 8, walk->segment_size) && walk->fixups_left--)
        return true;
    return fixup_refuse(walk, place);
}

static inline void fixup_expect(struct fixup_walk *walk, uint64_t place, uint64_t size) {
    uint64_t last_page = (place + size - 1) / SMALLEST_PAGE;
    if (last_page == walk->expected_page)
        return;
    walk->expected_page = last_page;
    if (walk->visitor->expect && range_fits(place - walk->segment_start, size, walk->segment_size))
        walk->visitor->expect(walk->visitor, place, size);
}

static inline uint64_t fixup_content(const struct fixup_walk *walk, uint64_t place) {
    uint64_t content;
    memcpy(&content, (const uint8_t *)walk->macho->header + place, sizeof content);
    return content;
}

[[nodiscard]] bool walk_opcode_fixups(struct fixup_walk *walk);
[[nodiscard]] bool walk_chained_fixups(struct fixup_walk *walk);
[[nodiscard]] bool walk_classic_fixups(struct fixup_walk *walk);
