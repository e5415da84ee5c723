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

// What the index keeps for a name's hash, in place of a pointer.
union winner {
    struct {
        uint32_t number;      // of its image in the list, from 1
        uint32_t offset : 31; // or EXPORT_NOT_PLAIN
        uint32_t may_lose : 1;
    };
    void *value;
};

struct scope {
    bool coalescing;
    struct table index;
    // Few strong definitions override a weak one, so for coalescing only their hashes are kept,
    // with where each image's end.
    LIST(uint64_t) strong;
    LIST(size_t) strong_ends;
    size_t covered, asked, next_review;
};

static struct scope flat_scope, weak_scope = {.coalescing = true};

static bool takes_part(const struct scope *scope, const struct image *image) {
    return !scope->coalescing || image->macho.header->flags & MH_WEAK_DEFINES;
}

// What a re-export leads to is unknown here, so it is entered as a winner and checked on use.
static bool index_export(struct scope *scope, const struct hashed_export *hashed) {
    if (scope->coalescing && !hashed->is_weak)
        return LIST_PUSH(&scope->strong, hashed->hash);
    uint64_t key = hash_number(hashed->hash);
    union winner winner = {{scope->covered + 1, hashed->offset, scope->coalescing}};
    return table_find(&scope->index, key, nullptr) || table_add(&scope->index, key, winner.value);
}

static bool index_exports(void *scope, const struct hashed_export *exports, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!index_export(scope, &exports[i]))
            return false;
    return true;
}

static bool index_next_image(struct scope *scope) {
    struct image *image = images.items[scope->covered];
    return (!takes_part(scope, image) || hash_all_exports(image, index_exports, scope)) &&
           LIST_PUSH(&scope->strong_ends, scope->strong.count);
}

static void let_strong_definitions_win(struct scope *scope) {
    for (size_t position = 0, i = 0; position < scope->covered; position++) {
        for (; i < scope->strong_ends.items[position]; i++) {
            struct table_entry *entry =
                table_find(&scope->index, hash_number(scope->strong.items[i]), nullptr);
            if (entry && (union winner){.value = entry->value}.may_lose)
                entry->value = (union winner){{position + 1, EXPORT_NOT_PLAIN}}.value;
        }
    }
}

static void drop_index(struct scope *scope) {
    table_clear(&scope->index);
    scope->strong.count = scope->strong_ends.count = 0;
    scope->covered = scope->asked = scope->next_review = 0;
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
        if (!index_next_image(scope)) {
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

// Its number is 0 if the index lacks the name.
static union winner winner_of(const struct scope *scope, uint64_t hash) {
    const struct table_entry *entry = table_find(&scope->index, hash_number(hash), nullptr);
    return (union winner){.value = entry ? entry->value : nullptr};
}

static bool lookup_in_scope(struct scope *scope, const struct image *asker, struct symbol symbol,
                            struct definition *found) {
    if (scope->asked > FIRST_REVIEW + scope->next_review)
        review(scope);

    bool defined = false;
    union winner winner = winner_of(scope, symbol.hash);
    size_t first = winner.number || !scope->coalescing ? scope->covered : 0;
    if (winner.number) {
        struct image *image = images.items[winner.number - 1];
        defined = is_visible(scope, image, asker) && lookup_shallow(image, symbol, found) &&
                  settles(scope, found) == !winner.may_lose;
        if (defined && !winner.may_lose)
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

struct image *coalesce_by_index(const struct image *asker, uint64_t hash, uintptr_t *address) {
    union winner winner = winner_of(&weak_scope, hash);
    if (weak_scope.covered < images.count || !winner.number || winner.offset == EXPORT_NOT_PLAIN)
        return nullptr;
    struct image *image = images.items[winner.number - 1];
    *address = image_base(image) + winner.offset;
    return is_visible(&weak_scope, image, asker) ? image : nullptr;
}

void scope_forget_from(size_t position) {
    if (position < flat_scope.covered)
        drop_index(&flat_scope);
    if (position < weak_scope.covered)
        drop_index(&weak_scope);
}
