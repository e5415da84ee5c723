// hsearch. Darwin's table never fills up, as the host's does, and it owns its keys.
#include "system/core/errors.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void *root;

static int compare_keys(const void *left, const void *right) {
    return strcmp(((const ENTRY *)left)->key, ((const ENTRY *)right)->key);
}

static void free_entry(void *entry) {
    free(((ENTRY *)entry)->key);
    free(entry);
}

// The expected number of entries is a hint.
int darwin_hcreate() {
    if (root)
        errno = DARWIN_EINVAL;
    return !root;
}

void darwin_hdestroy() {
    tdestroy(root, free_entry);
    root = nullptr;
}

ENTRY *darwin_hsearch(ENTRY item, ACTION action) {
    ENTRY **found = tfind(&item, &root, compare_keys);
    if (found || action == FIND)
        return found ? *found : nullptr;
    ENTRY *added = malloc(sizeof *added);
    if (added) {
        *added = item;
        if (tsearch(added, &root, compare_keys))
            return added;
    }
    free(added);
    return nullptr;
}
