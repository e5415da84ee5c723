// Watches fixups as they are applied, for the DYLD_PRINT_* variables that ask about them.
#pragma once

#include "loader/bind.h"

struct fixup_counts {
    char *path;
    size_t rebases, binds, weak_binds, dirty_pages;
};

// One entry per image bound while DYLD_PRINT_STATISTICS_DETAILS was set.
typedef LIST(struct fixup_counts) fixup_count_list;
extern fixup_count_list counted_fixups;

// Whether every fixup has to be shown, even those that a shared cache has made already.
bool fixups_are_traced();

// Null if nobody is watching.
struct fixup_observer *start_tracing_fixups(struct image *image);
void finish_tracing_fixups();
