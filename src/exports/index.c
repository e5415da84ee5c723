#include "exports/index.h"

#include <string.h>

int export_find_library(const char *path) {
    for (int library = 0; library < export_library_count; library++)
        if (strcmp(export_strings + export_libraries[library].path, path) == 0)
            return library;
    return EXPORT_NONE;
}

int export_find(int library, const char *name, enum export_arch arch) {
    for (uint32_t at = export_bucket(name); export_buckets[at]; at = (at + 1) % EXPORT_BUCKETS) {
        const struct export_entry *entry = &export_entries[export_buckets[at] - 1];
        if (entry->library == library && (entry->arches & arch) &&
            strcmp(export_strings + entry->name, name) == 0)
            return export_buckets[at] - 1;
    }
    return EXPORT_NONE;
}
