// The three fixup formats, read as one: a numbered list of imports, and the places to rebase or to
// bind to one of them. Places are offsets from the header, checked to lie in writable data.
#pragma once

#include "macho/macho.h"

enum { ORDINAL_SELF = 0, ORDINAL_PROGRAM = -1, ORDINAL_FLAT = -2, ORDINAL_WEAK_DEFINITION = -3 };

enum {
    IMPORT_WEAK = 1,     // may be missing, and is then 0
    IMPORT_LAZY = 2,     // only ever called
    IMPORT_OVERRIDE = 4, // replaces an earlier fixup at the same place, if it is found
};

struct macho_import {
    const char *name;
    size_t length;
    int ordinal; // a library, from 1, or one of the above
    unsigned flags;
    int64_t addend;
};

// An import is announced before any bind names it, and imports are numbered from 0 in that order. A
// callback that returns false ends the walk, which then fails with an empty text.
struct macho_fixup_visitor {
    bool (*import)(struct macho_fixup_visitor *self, const struct macho_import *import);
    void (*bind)(struct macho_fixup_visitor *self, uint64_t place, size_t import, int64_t addend);
    // `target` is the address that belongs there if the image is not slid.
    void (*rebase)(struct macho_fixup_visitor *self, uint64_t place, uint64_t target);
    // Optional. Says in advance that each page of this range has a fixup.
    void (*expect)(struct macho_fixup_visitor *self, uint64_t place, uint64_t size);
    // Optional. Stands for `rebase` on adjacent pointers that each hold their own target.
    void (*rebase_adjacent)(struct macho_fixup_visitor *self, uint64_t place, uint64_t count);
};

// The image is mapped, and its fixups are not yet applied. A visitor may apply each as it comes.
[[nodiscard]] bool macho_visit_fixups(const struct macho *macho,
                                      struct macho_fixup_visitor *visitor,
                                      struct macho_error *error);

// Whether fixups may change the file's part of this segment.
bool macho_segment_takes_fixups(const struct macho *macho, const struct segment_command *segment);

// Whether the loader may write to this unslid range even after the fixups.
bool macho_stays_writable(const struct macho *macho, uint64_t address, uint64_t size);
