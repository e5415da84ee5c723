// Going down a trie one edge after another, each step waits for the last, and the processor cannot
// guess which way it turns. This walk takes its edges in batches, from different nodes, so that the
// steps overlap. It also writes each result whether or not there is one, and counts it only if
// there is, which leaves little to guess.
#include "macho/name_hash.h"
#include "macho/trie_nodes.h"

// Once a good many nodes wait, edges are taken singly, which adds at most one node for each level.
enum { BATCH_SIZE = MOST_HASHED_EXPORTS, MOST_WAITING_FOR_BATCHES = 192, MOST_WAITING = 384 };

struct node {
    struct partial_hash hash; // of the name that leads to it
    const uint8_t *at;        // its start, and once that has been read, its next edge
    uint32_t depth;
    uint32_t count; // while it waits, of the edges left; if it is exported, of its entry's bytes
};

struct hash_walk {
    const uint8_t *start, *end;
    uint64_t bytes_read; // a tree reads no byte twice, so too many means shared or looping nodes
    size_t waiting_count, batch_count;
    struct node waiting[MOST_WAITING + 1], batch[BATCH_SIZE];
};

// Fills the batch with where the next edges of the last waiting nodes lead.
static bool follow_edges(struct hash_walk *walk) {
    size_t count = walk->waiting_count;
    count = count > MOST_WAITING_FOR_BATCHES ? 1 : count < BATCH_SIZE ? count : BATCH_SIZE;
    struct node *last = walk->waiting + walk->waiting_count, *kept = last - count;
    struct node *child = walk->batch;
    for (const struct node *node = kept; node < last; node++, child++) {
        struct reader reader = {node->at, walk->end};
        child->hash = read_hashed_string(&reader, node->hash);
        uint64_t offset = read_uleb_offset(&reader);
        if (reader.overrun || offset >= (size_t)(walk->end - walk->start))
            return false;
        child->at = walk->start + offset;
        child->depth = node->depth + 1;
        __builtin_prefetch(child->at);
        walk->bytes_read += (size_t)(reader.at - node->at);
        *kept = (struct node){node->hash, reader.at, node->depth, node->count - 1};
        kept += kept->count != 0;
    }
    walk->waiting_count = (size_t)(kept - walk->waiting);
    walk->batch_count = count;
    return true;
}

// Those of the batch that have edges start to wait, and those that have an entry stay in it.
static bool enter_nodes(struct hash_walk *walk) {
    struct node *waiting = walk->waiting + walk->waiting_count, *exported = walk->batch;
    for (const struct node *node = exported, *last = node + walk->batch_count; node < last;
         node++) {
        struct reader reader = {node->at, walk->end};
        unsigned edges;
        size_t entry_size = enter_node(&reader, &edges);
        if (reader.overrun || node->depth > MACHO_MAX_TRIE_DEPTH)
            return false;
        walk->bytes_read += (size_t)(reader.at - node->at);
        *waiting = (struct node){node->hash, reader.at, node->depth, edges};
        *exported = (struct node){node->hash, reader.at, .count = entry_size};
        waiting += edges != 0;
        exported += entry_size != 0;
    }
    walk->waiting_count = (size_t)(waiting - walk->waiting);
    walk->batch_count = (size_t)(exported - walk->batch);
    return walk->waiting_count < MOST_WAITING &&
           walk->bytes_read <= (size_t)(walk->end - walk->start);
}

static bool read_entries(const struct hash_walk *walk, struct hashed_export *exports) {
    for (const struct node *node = walk->batch, *last = node + walk->batch_count; node < last;
         node++) {
        struct macho_export entry;
        if (!read_entry(node->at, node->count, walk->end, &entry))
            return false;
        *exports++ = hashed_export_of(finish_hash(node->hash), &entry);
    }
    return true;
}

bool trie_visit_hashes(struct bytes trie, hashed_export_visitor *visit, void *context) {
    struct hash_walk walk;
    walk.start = trie.start;
    walk.end = trie.start + trie.size;
    walk.bytes_read = walk.waiting_count = 0;
    walk.batch[0] = (struct node){EMPTY_NAME_HASH, trie.start, .depth = 1};
    for (walk.batch_count = trie.size != 0; walk.batch_count;) {
        struct hashed_export exports[BATCH_SIZE];
        if (!enter_nodes(&walk) || !read_entries(&walk, exports) ||
            !visit(context, exports, walk.batch_count) || !follow_edges(&walk))
            return false;
    }
    return true;
}
