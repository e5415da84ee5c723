// Searches a trie for one name, or walks it for them all.
#include "macho/trie_nodes.h"

#include <stdckdint.h>

enum { SHORT_EDGE = 32 };

// Steps over an edge's string and returns its length.
static inline size_t skip_edge(struct reader *reader) {
    const uint8_t *start = reader->at;
    for (; reader->end - reader->at >= 16; reader->at += 16) {
        size_t length = length_within_16(reader->at);
        if (length < 16) {
            reader->at += length + 1;
            return (size_t)(reader->at - start) - 1;
        }
    }
    while (read_byte(reader))
        continue;
    return (size_t)(reader->at - start) - !reader->overrun;
}

static inline bool same_bytes(const uint8_t *edge, const char *name, size_t length) {
    if (length >= 8)
        return memcmp(edge, name, length) == 0;
    for (size_t i = 1; i < length; i++)
        if (edge[i] != (uint8_t)name[i])
            return false;
    return true;
}

// A path through a tree reads no byte twice, so reading more than the trie holds means a loop.
static inline bool charge(struct macho_export *found, const uint8_t *node,
                          const struct reader *reader, struct bytes trie) {
    uint64_t total = found->bytes_searched + (uint64_t)(reader->at - node);
    found->bytes_searched = total < trie.size ? total : trie.size;
    return !reader->overrun && total <= trie.size;
}

bool trie_find(struct bytes trie, const char *name, size_t length, struct macho_export *found) {
    struct reader reader = reader_at(trie, 0);
    found->bytes_searched = 0;
    for (unsigned depth = 0; depth < MACHO_MAX_TRIE_DEPTH; depth++) {
        const uint8_t *node = reader.at;
        unsigned edges;
        size_t entry_size = enter_node(&reader, &edges);
        if (entry_size && length == 0)
            return charge(found, node, &reader, trie) &&
                   read_entry(reader.at, entry_size, reader.end, found);

        // Edges differ in their first byte, so at most one can match.
        for (; edges && reader.at < reader.end && *reader.at != (uint8_t)*name; edges--) {
            skip_edge(&reader);
            while (read_byte(&reader) >= 0x80)
                continue;
        }
        const uint8_t *edge = reader.at;
        size_t edge_length = edges ? skip_edge(&reader) : 0;
        uint64_t child = edges ? read_uleb(&reader) : 0;
        if (!charge(found, node, &reader, trie) || !edges || edge_length > length ||
            !same_bytes(edge, name, edge_length))
            return false;
        name += edge_length;
        length -= edge_length;
        reader = reader_at(trie, child);
    }
    found->flags = EXPORT_TOO_DEEP;
    return true;
}

struct trie_walk {
    struct bytes trie;
    char *name;
    size_t bytes_left; // a tree reads no byte twice, so running out means shared or looping nodes
    uint64_t name_bytes_left;
    macho_export_visitor *visit;
    void *context;
    struct macho_error *error;
};

static bool fail_damaged(struct trie_walk *walk) {
    return macho_fail(walk->error, "malformed exports trie: a node is cut off or met twice");
}

static inline bool spend(struct trie_walk *walk, const uint8_t *from, const struct reader *reader) {
    return (!reader->overrun &&
            !ckd_sub(&walk->bytes_left, walk->bytes_left, (size_t)(reader->at - from))) ||
           fail_damaged(walk);
}

// Most edges are short, and copying too much is quicker than copying just enough.
static inline void copy_edge(char *name, const uint8_t *edge, size_t length, const uint8_t *end) {
    if (length <= SHORT_EDGE && end - edge >= SHORT_EDGE)
        memcpy(name, edge, SHORT_EDGE);
    else
        memcpy(name, edge, length);
}

// A node whose edges are being followed.
struct branch {
    const uint8_t *next_edge;
    uint32_t name_length, edges_left;
};

[[gnu::always_inline]] static inline bool visit_node(struct trie_walk *walk, uint64_t offset,
                                                     size_t length, struct branch *branch) {
    struct reader reader = reader_at(walk->trie, offset);
    const uint8_t *start = reader.at;
    unsigned edges;
    size_t entry_size = enter_node(&reader, &edges);
    *branch = (struct branch){reader.at, length, edges};
    if (!spend(walk, start, &reader))
        return false;
    if (!entry_size)
        return true;
    struct macho_export entry;
    if (!read_entry(reader.at, entry_size, reader.end, &entry))
        return fail_damaged(walk);
    if (ckd_sub(&walk->name_bytes_left, walk->name_bytes_left, length))
        return macho_fail(walk->error, "the exported " MACHO_NAMES_TOO_LONG);
    walk->name[length] = '\0';
    return walk->visit(walk->context, walk->name, length, &entry);
}

static inline bool follow_edge(struct trie_walk *walk, struct branch *from, struct branch *to) {
    struct reader reader = {from->next_edge, walk->trie.start + walk->trie.size};
    const uint8_t *edge = reader.at;
    size_t length = from->name_length, edge_length = skip_edge(&reader);
    uint64_t child = read_uleb_offset(&reader);
    *from = (struct branch){reader.at, length, from->edges_left - 1};
    if (!spend(walk, edge, &reader))
        return false;
    if (length + edge_length + SHORT_EDGE >= MACHO_MAX_EXPORT_NAME)
        return macho_fail(walk->error, "an exported name is longer than 1 MiB");
    copy_edge(walk->name + length, edge, edge_length, reader.end);
    return visit_node(walk, child, length + edge_length, to);
}

bool trie_visit(struct bytes trie, char *scratch, macho_export_visitor *visit, void *context,
                struct macho_error *error) {
    error->text[0] = '\0';
    if (trie.size == 0)
        return true;
    struct trie_walk walk = {trie,  scratch, trie.size, macho_name_allowance(trie.size),
                             visit, context, error};
    // Recursion would take ten times this much stack, which dlopen may not have.
    struct branch ancestors[MACHO_MAX_TRIE_DEPTH - 2], branch, child = {};
    size_t depth = 0;
    if (!visit_node(&walk, 0, 0, &branch))
        return false;
    while (branch.edges_left || depth) {
        if (!branch.edges_left) {
            branch = ancestors[--depth];
        } else if (!follow_edge(&walk, &branch, &child)) {
            return false;
        } else if (child.edges_left) {
            if (depth == MACHO_MAX_TRIE_DEPTH - 2)
                return macho_fail(error, "the exports trie is over %d deep", MACHO_MAX_TRIE_DEPTH);
            ancestors[depth++] = branch;
            branch = child;
        }
    }
    return true;
}
