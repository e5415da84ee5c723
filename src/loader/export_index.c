#include "loader/export_index.h"

#include "loader/context.h"
#include "loader/image_exports.h"
#include "loader/support/arena.h"

enum { EXPORTS_HASHED_PER_SEARCH = 8, FEWEST_LOOKUPS = 16, MOST_IN_A_TABLE = 1 << 22 };

static struct arena binding_arena;

// The symbol table's count is only a guide, and a stripped image has none. If it proves too low,
// what does not fit is still in the trie.
static uint32_t export_count(const struct image *image) {
    enum { FEWEST_TRIE_BYTES_PER_EXPORT = 6, FEW_TRIE_BYTES_PER_EXPORT = 16 };
    uint32_t symbols = image->macho.defined_symbol_count;
    uint32_t trie_size = image->macho.tables[MACHO_EXPORTS].size;
    if (!image->macho.has_export_trie)
        return symbols;
    bool believable = symbols && symbols <= trie_size / FEWEST_TRIE_BYTES_PER_EXPORT;
    uint32_t count = believable ? symbols : trie_size / FEW_TRIE_BYTES_PER_EXPORT;
    return count < MOST_IN_A_TABLE ? count : MOST_IN_A_TABLE;
}

static bool is_worth_a_table(const struct image *image, uint64_t lookups) {
    return lookups > FEWEST_LOOKUPS + export_count(image) / EXPORTS_HASHED_PER_SEARCH;
}

// Without a trie to fall back on, a slot holds the number of the first symbol with its hash.
static bool add_symbol(void *table, const char *name, size_t length,
                       const struct macho_export *entry) {
    struct hashed_export symbol = {hash_name(name, length), entry->symbol};
    return export_table_find(table, symbol.hash) || export_table_add(table, &symbol, 1);
}

static struct export_table *start_table(struct image *image) {
    uint32_t count = export_count(image);
    size_t size = export_table_size(count);
    void *memory = image->exports.being_bound ? arena_take(&binding_arena, size) : nullptr;
    if (!memory && !(memory = loader_allocate_aligned(alignof(struct export_table), size)))
        return nullptr;
    return image->exports.own_table = export_table_start(memory, count, hash_salt());
}

static void build_table(struct image *image) {
    struct export_table *table = start_table(image);
    image->exports.complete =
        table &&
        (image->macho.has_export_trie ? image_visit_export_hashes(image, export_table_add, table)
                                      : image_visit_exports(image, add_symbol, table));
}

struct shared_walk {
    hashed_export_visitor *visit;
    void *context;
    struct export_table *table; // null once it is full
};

static bool add_and_visit(void *walk_pointer, const struct hashed_export *exports, size_t count) {
    struct shared_walk *walk = walk_pointer;
    if (walk->table && !export_table_add(walk->table, exports, count))
        walk->table = nullptr;
    return walk->visit(walk->context, exports, count);
}

bool hash_all_exports(struct image *image, hashed_export_visitor *visit, void *visitor_context) {
    enum { TIMES_CHEAPER = 4 };
    if (image->exports.own_table || !image->macho.has_export_trie ||
        !is_worth_a_table(image, TIMES_CHEAPER * image->exports.expected_lookups))
        return image_visit_export_hashes(image, visit, visitor_context);
    struct shared_walk walk = {visit, visitor_context, start_table(image)};
    bool visited = image_visit_export_hashes(image, add_and_visit, &walk);
    image->exports.complete = visited && walk.table;
    return visited;
}

void drop_export_table(struct image *image) {
    if (!arena_holds(&binding_arena, image->exports.own_table))
        loader_free(image->exports.own_table);
    image->exports = (struct export_tables){.cached_table = image->exports.cached_table};
}

// A symbol table may be unsorted, so one search of it costs nearly as much as its hash table.
static bool find_symbol(struct image *image, struct symbol symbol, struct macho_export *found) {
    if (!image->exports.own_table)
        build_table(image);
    if (!image->exports.own_table)
        return image_find_export(image, symbol.name, symbol.length, found);
    const struct hashed_export *slot = export_table_find(image->exports.own_table, symbol.hash);
    return slot && macho_export_of_symbol(&image->macho, slot->offset, found);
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

static bool find_without_table(struct image *image, struct symbol symbol,
                               struct macho_export *found) {
    struct export_tables *exports = &image->exports;
    if (!image->macho.has_export_trie && image->macho.defined_symbol_count)
        return find_symbol(image, symbol, found);
    if (!search_within_limit(image, symbol, found))
        return false;
    if (!exports->own_table && image->macho.has_export_trie &&
        (is_worth_a_table(image, ++exports->lookups) ||
         is_worth_a_table(image, exports->expected_lookups)))
        build_table(image);
    return true;
}

bool find_export_quickly(struct image *image, struct symbol symbol, struct macho_export *found) {
    const struct export_table *table = table_of_offsets(image);
    const struct hashed_export *slot = table ? export_table_find(table, symbol.hash) : nullptr;
    if (slot && slot->offset != EXPORT_NOT_PLAIN) {
        *found = (struct macho_export){slot->is_weak ? EXPORT_WEAK_DEFINITION : 0, slot->offset};
        return true;
    }
    return (slot || !table || !image->exports.complete) && find_without_table(image, symbol, found);
}

// The header gives only the number of imports. Share it out by how much each library offers.
static void expect_imports_of(const struct image *image) {
    uint64_t offered = 1;
    for (uint32_t i = 0; i < image->link_count; i++)
        offered += image->links[i].image ? export_count(image->links[i].image) : 0;
    for (uint32_t i = 0; i < image->link_count; i++) {
        struct image *library = image->links[i].image;
        if (library)
            library->exports.expected_lookups +=
                (uint64_t)image->macho.undefined_symbol_count * export_count(library) / offered;
    }
}

void expect_binding(size_t first) {
    for (size_t i = first; i < images.count; i++)
        if (images.items[i]->source == IMAGE_FILE)
            expect_imports_of(images.items[i]);
    for (size_t i = first; i < images.count; i++) {
        struct image *image = images.items[i];
        size_t size = export_table_size(export_count(image));
        image->exports.being_bound = true;
        binding_arena.most += size;
        if (!image->exports.cached_table &&
            is_worth_a_table(image, image->exports.expected_lookups))
            binding_arena.demand += size;
    }
}

void finish_binding(size_t first) {
    for (size_t i = first; i < images.count; i++)
        drop_export_table(images.items[i]);
    arena_close(&binding_arena);
}

struct bytes tabulate_some_exports(const struct image *image, const struct symbol *symbols,
                                   uint32_t count) {
    void *memory = loader_allocate(export_table_size(count));
    if (!memory)
        return (struct bytes){};
    struct export_table *table = export_table_start(memory, count, 0);
    for (const struct symbol *symbol = symbols; symbol < symbols + count; symbol++) {
        struct macho_export entry;
        if (export_table_find(table, symbol->hash) ||
            !image_find_export(image, symbol->name, symbol->length, &entry))
            continue;
        struct hashed_export export = hashed_export_of(symbol->hash, &entry);
        export_table_add(table, &export, 1);
    }
    return (struct bytes){memory, export_table_size(count)};
}
