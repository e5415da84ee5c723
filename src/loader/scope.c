// Asking each image in turn is quickest for a few lookups, and quadratic for many. So each kind of
// lookup counts the images that it has asked, and once that has cost as much as indexing their
// exports would, it builds the index. The index covers the front of the list; the rest is still
// asked.
#include "loader/scope.h"

#include "loader/export_index.h"
#include "loader/support/table.h"

// Costs count in questions that an image answers with no, which it does within a few nodes.
enum { FIRST_REVIEW = 512, TRIE_BYTES_PER_QUESTION = 16, QUESTIONS_PER_BUILT_IN = 4096 };
// The index would not spare a lookup its first yes. A further one costs less than this, but weak
// definitions that several images share come in crowds.
enum { QUESTIONS_PER_YES = 256 };

// A name's hash leads to the image that wins it, plus this if its definition is weak.
enum { WEAK_TAG = 1 };

struct scope {
    bool coalescing;
    struct table index;
    // Few strong definitions override a weak one, so for coalescing they are not all indexed.
    LIST(struct table_entry) strong;
    size_t covered, asked, next_review;
    struct image *indexing;
};

static struct scope flat_scope, weak_scope = {.coalescing = true};

static bool takes_part(const struct scope *scope, const struct image *image) {
    return !scope->coalescing || image->macho.header->flags & MH_WEAK_DEFINES;
}

// What a re-export leads to is unknown here, so it is entered as a winner and checked on use.
static bool index_export(struct scope *scope, const struct hashed_export *hashed) {
    bool weak = scope->coalescing && hashed->is_weak;
    struct table_entry entry = {hash_number(hashed->hash),
                                (char *)scope->indexing + (weak ? WEAK_TAG : 0)};
    if (scope->coalescing && !weak)
        return LIST_PUSH(&scope->strong, entry);
    return table_find(&scope->index, entry.hash, nullptr) ||
           table_add(&scope->index, entry.hash, entry.value);
}

static bool index_exports(void *scope, const struct hashed_export *exports, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!index_export(scope, &exports[i]))
            return false;
    return true;
}

static void let_strong_definitions_win(struct scope *scope) {
    for (size_t i = 0; i < scope->strong.count; i++) {
        struct table_entry *entry = table_find(&scope->index, scope->strong.items[i].hash, nullptr);
        if (entry && (uintptr_t)entry->value & WEAK_TAG)
            entry->value = scope->strong.items[i].value;
    }
}

static void drop_index(struct scope *scope) {
    table_clear(&scope->index);
    scope->strong.count = scope->covered = scope->asked = scope->next_review = 0;
}

static void review(struct scope *scope) {
    size_t cost = 0;
    for (size_t i = scope->covered; i < images.count; i++) {
        const struct image *image = images.items[i];
        if (!takes_part(scope, image))
            continue;
        cost += image->source == IMAGE_BUILT_IN
                    ? QUESTIONS_PER_BUILT_IN
                    : image->macho.tables[MACHO_EXPORTS].size / TRIE_BYTES_PER_QUESTION;
    }
    scope->next_review = cost;
    if (scope->asked < cost)
        return;
    scope->asked = scope->next_review = 0;
    for (; scope->covered < images.count; scope->covered++) {
        scope->indexing = images.items[scope->covered];
        if (takes_part(scope, scope->indexing) &&
            !hash_all_exports(scope->indexing, index_exports, scope)) {
            drop_index(scope);
            scope->next_review = SIZE_MAX / 2;
            return;
        }
    }
    let_strong_definitions_win(scope);
}

static bool is_visible(const struct scope *scope, const struct image *image,
                       const struct image *asker) {
    if (!asker)
        return image->listed && !image->hidden;
    return !image->dying && (!image->hidden || (image == asker && !scope->coalescing));
}

static bool settles(const struct scope *scope, const struct definition *definition) {
    return !scope->coalescing || !definition->is_weak;
}

static bool lookup_in_scope(struct scope *scope, const struct image *asker, struct symbol symbol,
                            struct definition *found) {
    if (scope->asked > FIRST_REVIEW + scope->next_review)
        review(scope);

    bool defined = false;
    const struct table_entry *entry = table_find(&scope->index, hash_number(symbol.hash), nullptr);
    size_t first = entry || !scope->coalescing ? scope->covered : 0;
    if (entry) {
        uintptr_t tag = (uintptr_t)entry->value & WEAK_TAG;
        struct image *winner = (struct image *)((uintptr_t)entry->value - tag);
        defined = is_visible(scope, winner, asker) && lookup_shallow(winner, symbol, found) &&
                  settles(scope, found) == !tag;
        if (defined && !tag)
            return true;
        first = defined ? first : 0;
    }
    for (size_t i = first; i < images.count; i++) {
        struct image *image = images.items[i];
        struct definition definition;
        scope->asked += i >= scope->covered;
        if (!takes_part(scope, image) || !is_visible(scope, image, asker) ||
            !lookup_shallow(image, symbol, &definition))
            continue;
        if (!defined || settles(scope, &definition))
            *found = definition;
        if (settles(scope, &definition))
            return true;
        scope->asked += defined && i >= scope->covered ? QUESTIONS_PER_YES : 0;
        defined = true;
    }
    return defined;
}

bool lookup_flat(const struct image *asker, struct symbol symbol, struct definition *found) {
    return lookup_in_scope(&flat_scope, asker, symbol, found);
}

bool lookup_coalesced(struct image *asker, struct symbol symbol, struct definition *found) {
    return lookup_in_scope(&weak_scope, asker, symbol, found) ||
           lookup_shallow(asker, symbol, found);
}

void scope_forget_from(size_t position) {
    if (position < flat_scope.covered)
        drop_index(&flat_scope);
    if (position < weak_scope.covered)
        drop_index(&weak_scope);
}
