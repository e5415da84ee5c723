#include "loader/export_index.h"

#include "loader/built_in.h"
#include "loader/context.h"

enum { EXPORTS_INDEXED_PER_SEARCH = 6, FEWEST_LOOKUPS = 16, FEWEST_TRIE_BYTES_PER_EXPORT = 6 };

#define WEAK_BIT 0x80000000U
#define ASK_THE_TRIE UINT32_MAX

// A name is known only by its 64-bit hash. Two exports with one hash are both left to the trie, so
// the one way to go wrong is for an absent name to match: about one chance in 10^16.
struct __attribute__((packed)) slot {
    uint64_t hash; // 0 if the slot is empty
    uint32_t offset;
};

struct export_index {
    uint32_t capacity, room;
    struct slot slots[];
};

static size_t home_of(const struct export_index *index, uint64_t hash) {
    return (hash >> 32) * index->capacity >> 32;
}

static struct slot *slot_for(struct export_index *index, uint64_t hash) {
    size_t at = home_of(index, hash);
    while (index->slots[at].hash && index->slots[at].hash != hash)
        at = at + 1 < index->capacity ? at + 1 : 0;
    return &index->slots[at];
}

static inline struct slot slot_from(struct symbol symbol, const struct macho_export *entry) {
    bool plain = !(entry->flags & ~EXPORT_WEAK_DEFINITION) && entry->value < WEAK_BIT - 1;
    return (struct slot){symbol_hash(symbol),
                         plain ? entry->value | (entry->flags ? WEAK_BIT : 0) : ASK_THE_TRIE};
}

static inline void insert(struct export_index *index, struct slot added) {
    struct slot *slot = slot_for(index, added.hash);
    *slot = (struct slot){added.hash, slot->hash ? ASK_THE_TRIE : added.offset};
}

// Exports are inserted in batches, so that the walk does not wait for each slot's memory.
struct builder {
    struct export_index *index;
    size_t count;
    struct slot batch[32];
};

static void insert_batch(struct builder *builder) {
    for (size_t i = 0; i < builder->count; i++)
        insert(builder->index, builder->batch[i]);
    builder->count = 0;
}

static bool add_export(void *builder_pointer, const char *name, size_t length,
                       const struct macho_export *entry) {
    struct builder *builder = builder_pointer;
    struct slot added = slot_from((struct symbol){name, length}, entry);
    __builtin_prefetch(&builder->index->slots[home_of(builder->index, added.hash)]);
    builder->batch[builder->count++] = added;
    if (builder->count == sizeof builder->batch / sizeof *builder->batch)
        insert_batch(builder);
    return --builder->index->room > 0;
}

// Without a trie to fall back on, a slot holds the number of the first symbol with its hash.
static bool add_symbol(void *index, const char *name, size_t length,
                       const struct macho_export *entry) {
    uint64_t hash = symbol_hash((struct symbol){name, length});
    struct slot *slot = slot_for(index, hash);
    if (!slot->hash)
        *slot = (struct slot){hash, entry->symbol};
    return true;
}

// The symbol table's count is only a guide. What does not fit is still in the trie.
static uint32_t export_count(const struct image *image) {
    uint32_t most = image->macho.tables[MACHO_EXPORTS].size / FEWEST_TRIE_BYTES_PER_EXPORT;
    return image->macho.defined_symbol_count < most ? image->macho.defined_symbol_count : most;
}

static size_t size_for(uint32_t capacity) {
    return sizeof(struct export_index) + capacity * sizeof(struct slot);
}

static struct export_index *empty_index(uint32_t count) {
    uint32_t capacity = count + count / 2 + 2;
    struct export_index *index =
        loader_allocate_aligned(alignof(struct export_index), size_for(capacity));
    if (!index)
        return NULL;
    *index = (struct export_index){capacity, count + 1};
    memset(index->slots, 0, capacity * sizeof *index->slots);
    return index;
}

struct bytes index_some_exports(const struct image *image, const struct symbol *symbols,
                                size_t count) {
    count = image->macho.has_export_trie ? count : 0; // a symbol table is always indexed whole
    struct export_index *index = empty_index((uint32_t)count);
    for (const struct symbol *symbol = symbols; index && symbol < symbols + count; symbol++) {
        struct macho_export entry;
        if (!slot_for(index, symbol_hash(*symbol))->hash &&
            image_find_export(image, symbol->name, symbol->length, &entry))
            insert(index, slot_from(*symbol, &entry));
    }
    return (struct bytes){(const uint8_t *)index, index ? size_for(index->capacity) : 0};
}

// A search ends only at an empty slot, so there has to be one.
void adopt_cached_export_index(struct image *image, struct bytes bytes) {
    struct export_index *index = (struct export_index *)bytes.start;
    if (bytes.size < sizeof *index || bytes.size != size_for(index->capacity))
        return;
    for (uint32_t i = 0; i < index->capacity && !image->cached_export_index; i++)
        image->cached_export_index = index->slots[i].hash ? NULL : index;
}

static struct export_index *index_of(const struct image *image) {
    return image->export_index ? image->export_index : image->cached_export_index;
}

static void build_index(struct image *image) {
    bool has_trie = image->macho.has_export_trie;
    struct export_index *index =
        empty_index(has_trie ? export_count(image) : image->macho.defined_symbol_count);
    if (!index)
        return;
    struct bytes trie = macho_table(&image->macho, MACHO_EXPORTS);
    for (size_t offset = 0; offset < trie.size; offset += 64)
        __builtin_prefetch(trie.start + offset);
    struct builder builder = {index};
    bool complete = has_trie ? image_visit_exports(image, add_export, &builder)
                             : image_visit_exports(image, add_symbol, index);
    (void)complete;
    insert_batch(&builder);
    image->export_index = index;
}

uint64_t prefetch_export(const struct image *image, struct symbol symbol) {
    const struct export_index *index = index_of(image);
    if (!index)
        return 0;
    uint64_t hash = symbol_hash(symbol);
    const struct slot *home = &index->slots[home_of(index, hash)];
    __builtin_prefetch(home);
    __builtin_prefetch(home + 2);
    return hash;
}

// A symbol table may be unsorted, so one search of it costs nearly as much as its index.
static bool find_symbol(struct image *image, struct symbol symbol, struct macho_export *found) {
    if (!image->export_index)
        build_index(image);
    if (!image->export_index)
        return image_find_export(image, symbol.name, symbol.length, found);
    const struct slot *slot = slot_for(image->export_index, symbol_hash(symbol));
    return slot->hash && macho_export_of_symbol(&image->macho, slot->offset, found);
}

// A few huge edges can make every search of a trie read megabytes.
static bool search_within_limit(const struct image *image, struct symbol symbol,
                                struct macho_export *found) {
    enum { LONG_SEARCH = 64 << 10 };
    if (context.work.long_search_bytes >> 30 >= MAX_LONG_SEARCH_GIB) {
        *found = (struct macho_export){EXPORT_TOO_DEEP};
        return true;
    }
    found->bytes_searched = 0;
    bool exported = image_find_export(image, symbol.name, symbol.length, found);
    if (found->bytes_searched >= LONG_SEARCH)
        context.work.long_search_bytes += found->bytes_searched;
    return exported;
}

bool find_export_quickly(struct image *image, struct symbol symbol, struct macho_export *found) {
    if (!image->macho.has_export_trie && image->macho.defined_symbol_count)
        return find_symbol(image, symbol, found);
    if (index_of(image)) {
        const struct slot *slot = slot_for(index_of(image), symbol_hash(symbol));
        if (slot->hash && slot->offset != ASK_THE_TRIE) {
            *found = (struct macho_export){slot->offset & WEAK_BIT ? EXPORT_WEAK_DEFINITION : 0,
                                           slot->offset & ~WEAK_BIT};
            return true;
        }
    }
    if (!search_within_limit(image, symbol, found))
        return false;
    if (!image->export_index && image->macho.has_export_trie) {
        uint64_t worthwhile = FEWEST_LOOKUPS + export_count(image) / EXPORTS_INDEXED_PER_SEARCH;
        if (++image->lookups > worthwhile || image->expected_lookups > worthwhile)
            build_index(image);
    }
    return true;
}

// The header gives only the number of imports. Share it out by how much each library offers.
void expect_imports_of(const struct image *image) {
    uint64_t offered = 1;
    for (uint32_t i = 0; i < image->link_count; i++)
        offered += image->links[i].image ? export_count(image->links[i].image) : 0;
    for (uint32_t i = 0; i < image->link_count; i++) {
        struct image *library = image->links[i].image;
        if (library)
            library->expected_lookups +=
                (uint64_t)image->macho.undefined_symbol_count * export_count(library) / offered;
    }
}

void drop_export_index(struct image *image) {
    loader_free(image->export_index);
    image->export_index = NULL;
    image->lookups = image->expected_lookups = 0;
}
