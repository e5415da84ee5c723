// Finds a symbol's definition in one library.
#pragma once

#include "loader/image.h"
#include "macho/name_hash.h"

enum { MAX_REEXPORT_DEPTH = 256, MAX_LONG_SEARCH_GIB = 2 };

struct symbol {
    const char *name;
    size_t length;
    uint64_t hash;
};

static inline struct symbol symbol_named(const char *name) {
    size_t length = strlen(name);
    return (struct symbol){name, length, hash_name(name, length)};
}

struct definition {
    struct image *image;
    uintptr_t address;
    uintptr_t resolver; // 0 if it has none
    bool is_weak, is_absolute;
    bool reexported;
};

// Searches the image's own exports, following those that say they are another library's.
bool lookup_shallow(struct image *image, struct symbol symbol, struct definition *found);

// Searches the libraries that it re-exports too. If there is no definition, `found->image` is a
// system library that was searched, or null.
bool lookup_with_reexports(struct image *image, struct symbol symbol, struct definition *found);

// Set by a lookup that had to leave some place unsearched, so that its answer cannot be trusted.
// Whoever wants to know clears it first.
extern enum lookup_limit { LIMIT_NONE, LIMIT_OF_TRIE, LIMIT_OF_REEXPORTS } lookup_limit_passed;

// Names that limit, if any, at the end of the failure. Returns false.
bool fail_append_lookup_limit();
