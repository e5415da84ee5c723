// The folders of /proc list processes, threads and descriptors by number.
#pragma once

#include <dirent.h>
#include <stdlib.h>

// Passes over entries with other names. Null at the end.
static inline struct dirent *next_numbered_entry(DIR *folder, int *number) {
    for (struct dirent *entry; (entry = readdir(folder));) {
        char *end;
        *number = strtol(entry->d_name, &end, 10);
        if (!*end)
            return entry;
    }
    return nullptr;
}
