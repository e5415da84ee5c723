// What an image exports: its trie, or for an old image without one, its symbol table.
#pragma once

#include "macho/macho.h"

enum {
    EXPORT_KIND = 0x03,
    EXPORT_THREAD_LOCAL = 0x01,
    EXPORT_ABSOLUTE = 0x02,
    EXPORT_WEAK_DEFINITION = 0x04,
    EXPORT_REEXPORT = 0x08,
    EXPORT_RESOLVER = 0x10,
    EXPORT_TOO_DEEP = 1 << 30, // not from the file: the search gave up, and there is no entry
};

enum { MACHO_MAX_TRIE_DEPTH = 1024, MACHO_MAX_EXPORT_NAME = 1 << 20 };

struct macho_export {
    uint64_t flags;
    uint64_t value;    // an offset from the header, an absolute value, or a re-export's ordinal
    uint64_t resolver; // an offset from the header
    const char *other_name;  // of a re-export; empty if the name stays
    uint32_t symbol;         // without a trie: its number among the defined symbols
    uint32_t bytes_searched; // trie_find sets it whether or not there is an entry
};

// A damaged entry counts as absent. Without a trie every symbol is compared, since only linkers can
// be relied on to sort them.
bool macho_find_export(const struct macho *macho, const char *name, size_t length,
                       struct macho_export *found);
bool trie_find(struct bytes trie, const char *name, size_t length, struct macho_export *found);

bool macho_export_of_symbol(const struct macho *macho, uint32_t number, struct macho_export *found);

// `name` lasts for the call. Returning false ends the walk, which then fails with an empty text.
typedef bool macho_export_visitor(void *context, const char *name, size_t length,
                                  const struct macho_export *entry);

// `scratch` has room for MACHO_MAX_EXPORT_NAME bytes.
[[nodiscard]] bool macho_visit_exports(const struct macho *macho, char *scratch,
                                       macho_export_visitor *visit, void *context,
                                       struct macho_error *error);
[[nodiscard]] bool trie_visit(struct bytes trie, char *scratch, macho_export_visitor *visit,
                              void *context, struct macho_error *error);

// An export in 12 bytes, for an index.
struct [[gnu::packed]] hashed_export {
    uint64_t hash;        // as macho/name_hash.h takes it
    uint32_t offset : 31; // from the header, or EXPORT_NOT_PLAIN
    uint32_t is_weak : 1;
};

// For a re-export, say, which is more than an offset.
enum { EXPORT_NOT_PLAIN = INT32_MAX };

static inline struct hashed_export hashed_export_of(uint64_t hash,
                                                    const struct macho_export *entry) {
    bool plain = !(entry->flags & ~EXPORT_WEAK_DEFINITION) && entry->value < EXPORT_NOT_PLAIN;
    bool weak =
        (entry->flags & (EXPORT_WEAK_DEFINITION | EXPORT_REEXPORT)) == EXPORT_WEAK_DEFINITION;
    return (struct hashed_export){hash, plain ? entry->value : EXPORT_NOT_PLAIN, weak};
}

enum { MOST_HASHED_EXPORTS = 32 }; // in one call
typedef bool hashed_export_visitor(void *context, const struct hashed_export *exports,
                                   size_t count);

// Quicker than hashing what trie_visit gives, but with no names, order or cause of failure.
// It may also fail for a sound trie that branches at hundreds of levels.
[[nodiscard]] bool trie_visit_hashes(struct bytes trie, hashed_export_visitor *visit,
                                     void *context);
