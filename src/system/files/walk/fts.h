// Walking a tree of files.
#pragma once

#include "system/files/walk/abi.h"

typedef struct darwin__ftsent tree_entry;
typedef int tree_comparator(const void *first, const void *second);

struct tree_walk *darwin_fts_open(const char *const *paths, int options, tree_comparator *compare);
tree_entry *darwin_fts_read(struct tree_walk *walk);
int darwin_fts_set(struct tree_walk *walk, tree_entry *entry, int instruction);
int darwin_fts_close(struct tree_walk *walk); // keeps errno
