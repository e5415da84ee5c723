// The export trie. A node is: the size of its entry (0 for none), the entry, a count of edges, and
// for each edge a string and the offset of the node that it leads to.
#pragma once

#include "macho/exports.h"

// Steps over a node's entry, to its first edge. Returns the entry's size, which ends a byte before
// that edge.
static inline size_t enter_node(struct reader *reader, unsigned *edge_count) {
    uint64_t entry_size = read_uleb(reader);
    *edge_count = 0;
    if (!USUALLY(entry_size < (size_t)(reader->end - reader->at)))
        return reader_overrun(reader);
    reader->at += entry_size;
    *edge_count = *reader->at++;
    return entry_size;
}

// `edges` is where enter_node left its reader.
static inline bool read_entry(const uint8_t *edges, size_t entry_size, const uint8_t *trie_end,
                              struct macho_export *entry) {
    struct reader reader = {edges - 1 - entry_size, trie_end};
    entry->flags = read_uleb(&reader) & ~(uint64_t)EXPORT_TOO_DEEP;
    entry->value = read_uleb_offset(&reader);
    entry->other_name = nullptr;
    entry->resolver = 0;
    if (USUALLY(!(entry->flags & (EXPORT_REEXPORT | EXPORT_RESOLVER))))
        return reader.at < edges;
    if (entry->flags & EXPORT_REEXPORT)
        entry->other_name = read_string(&reader);
    else
        entry->resolver = read_uleb(&reader);
    return reader.at < edges;
}
