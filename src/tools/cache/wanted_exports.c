#include "tools/cache/wanted_exports.h"

#include "loader/bind.h"
#include "loader/export_index.h"

struct wanted {
    struct image *library;
    LIST(struct symbol) symbols;
};

struct collector {
    struct fixup_observer observer;
    uint32_t (*number_of)(const struct image *);
    struct wanted *by_number;
    uint32_t count;
};

static bool note_import(struct fixup_observer *self, [[maybe_unused]] size_t import,
                        const struct binding *binding) {
    struct collector *collector = (struct collector *)self;
    struct image *library = binding->definition.image;
    if (binding->resolution != RESOLVED || collector->number_of(library) >= collector->count)
        return true;
    struct wanted *wanted = &collector->by_number[collector->number_of(library)];
    wanted->library = library;
    return LIST_PUSH(&wanted->symbols, symbol_of(&binding->import));
}

static void ignore_fixup(struct fixup_observer *, const struct fixup *) {}

bool add_wanted_exports(struct cache_writer *writer, uint32_t first,
                        uint32_t (*number_of)(const struct image *)) {
    uint32_t count = cache_writer_count(writer);
    struct collector collector = {{note_import, ignore_fixup},
                                  number_of,
                                  loader_allocate((count + 1) * sizeof(struct wanted)),
                                  count};
    if (!collector.by_number)
        return false;
    bool collected =
        number_of(context.program) < count || evaluate_fixups(context.program, &collector.observer);
    for (uint32_t number = 0; number < count; number++) {
        struct wanted *wanted = &collector.by_number[number];
        if (collected && number >= first && wanted->library &&
            wanted->library->macho.has_export_trie) {
            struct bytes index = tabulate_some_exports(wanted->library, wanted->symbols.items,
                                                       wanted->symbols.count);
            cache_writer_set_exports(writer, number, index);
            loader_free((void *)index.start);
        }
        loader_free(wanted->symbols.items);
    }
    loader_free(collector.by_number);
    return collected;
}
