#include "loader/bind.h"

#include "loader/bind_trace.h"
#include "loader/context.h"
#include "loader/export_index.h"
#include "loader/interpose.h"
#include "loader/missing_imports.h"
#include "loader/scope.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"
#include "loader/waiting_imports.h"

struct binder {
    struct macho_fixup_visitor visitor;
    struct image *image;
    uintptr_t slide;
    struct fixup_observer *observer;
    size_t batch_count;
    bool applying, now, out_of_memory;
    bool takes_shortcuts; // nothing observes or redirects its binds
};

// An import that is yet to be resolved. Most are plain exports in their library's table.
struct pending {
    struct macho_import import;
    uint64_t hash;
    const struct image *library;
    const struct export_table *table; // null if there is no such shortcut to try
    const struct hashed_export *home;
};

// An import that has been. If a bind to it is more than a store, it has one of `details`, from 1.
struct target {
    uintptr_t address;
    size_t detail;
};

struct bind {
    uint64_t place;
    size_t import;
    int64_t addend;
};

// These four are about the image being bound.
enum { BATCH_SIZE = 32 };
static struct pending batch[BATCH_SIZE];
static LIST(struct target) targets;
static LIST(struct binding) details;
static LIST(struct bind) held_back;

static uintptr_t trap_for(const struct image *image, const struct binding *binding) {
    const char *name = binding->import.name;
    if (binding->resolution == UNRESOLVED_LACKING) {
        fail("Symbol not found: %s\n  Expected in:     %s\n"
             "  The program used this symbol, which mydyld does not provide.",
             name, binding->definition.image->path);
    } else {
        fail_missing_symbol(image, &binding->import);
        fail_prefix("missing symbol called: ");
    }
    return missing_import_address(name);
}

static bool choose_address(const struct binder *binder, struct binding *binding) {
    struct image *image = binder->image;
    binding->address = 0;
    switch (binding->resolution) {
    case RESOLVED:
        binding->address = interposed_address(binding->definition.address, image);
        return (binding->import.ordinal > 0 && !import_is_flat(image, &binding->import)) ||
               image_keep_alive(image, binding->definition.image);
    case RESOLVED_NULL:
    case UNRESOLVED_OVERRIDE:
        return true;
    case UNRESOLVED_LAZY:
    case UNRESOLVED:
        if (!binder->applying && binder->observer->import)
            return true;
        if (binding->resolution == UNRESOLVED || binder->now)
            return fail_missing_symbol(image, &binding->import);
        break;
    case UNRESOLVED_LACKING:
        break;
    }
    return inspecting() || (binding->address = trap_for(image, binding));
}

static void bind_with_care(struct binder *binder, struct bind bind, const struct binding *binding) {
    uintptr_t value = binding->address + (uintptr_t)bind.addend;
    if (binding->resolution == UNRESOLVED_OVERRIDE)
        return;
    if (binder->observer)
        binder->observer->fixup(binder->observer, &(struct fixup){bind.place, value, binding,
                                                                  bind.import, bind.addend});
    if (!binder->applying)
        return;
    store_pointer(binder->image, bind.place, value);
    if (binding->resolution == UNRESOLVED_LAZY && import_is_flat(binder->image, &binding->import))
        binder->out_of_memory |= !wait_for_import(binder->image, &binding->import, bind.place);
}

static inline void bind_place(struct binder *binder, struct bind bind) {
    struct target target = targets.items[bind.import];
    if (target.detail)
        bind_with_care(binder, bind, &details.items[target.detail - 1]);
    else
        store_pointer(binder->image, bind.place, target.address + (uintptr_t)bind.addend);
}

static bool resolve_by_the_rules(struct binder *binder, const struct pending *pending,
                                 struct target *target) {
    const struct macho_import *import = &pending->import;
    struct fixup_observer *observer = binder->observer;
    struct binding binding;
    binding.import = *import;
    resolve_import(binder->image, (struct symbol){import->name, import->length, pending->hash},
                   &binding);
    if (!choose_address(binder, &binding))
        return false;
    binding.address += (uintptr_t)import->addend;
    if (observer && observer->import && !observer->import(observer, targets.count, &binding))
        return false;
    bool plain = binding.resolution == RESOLVED && !observer;
    *target = (struct target){binding.address, plain ? 0 : details.count + 1};
    return plain || LIST_PUSH(&details, binding);
}

static inline void anticipate(const struct binder *binder, struct pending *pending) {
    int ordinal = binder->takes_shortcuts ? pending->import.ordinal : 0;
    pending->hash = symbol_of(&pending->import).hash;
    pending->library = ordinal > 0 ? binder->image->links[ordinal - 1].image : nullptr;
    pending->table = pending->library ? table_of_offsets(pending->library) : nullptr;
    if (!pending->table)
        return;
    pending->home = export_table_home(pending->table, pending->hash);
    __builtin_prefetch(pending->home);
    __builtin_prefetch(pending->home + 2);
}

static inline bool resolve_by_shortcut(const struct pending *pending, struct target *target) {
    if (!pending->table)
        return false;
    const struct hashed_export *export =
        export_table_probe(pending->table, pending->home, pending->hash);
    *target = (struct target){image_base(pending->library) + export->offset +
                              (uintptr_t)pending->import.addend};
    return export->hash && export->offset != EXPORT_NOT_PLAIN;
}

static inline bool coalesce_by_shortcut(const struct binder *binder, const struct pending *pending,
                                        struct target *target) {
    if (!binder->takes_shortcuts || pending->import.ordinal != ORDINAL_WEAK_DEFINITION)
        return false;
    uintptr_t address;
    struct image *winner = coalesce_by_index(binder->image, pending->hash, &address);
    if (!winner || !image_keep_alive(binder->image, winner))
        return false;
    *target = (struct target){address + (uintptr_t)pending->import.addend};
    return true;
}

static bool finish_batch(struct binder *binder) {
    if (!LIST_RESERVE(&targets, targets.count + binder->batch_count))
        return false;
    for (size_t i = 0; i < binder->batch_count; i++)
        anticipate(binder, &batch[i]);
    for (size_t i = 0; i < binder->batch_count; i++, targets.count++) {
        struct target *target = &targets.items[targets.count];
        if (!resolve_by_shortcut(&batch[i], target) &&
            !coalesce_by_shortcut(binder, &batch[i], target) &&
            !resolve_by_the_rules(binder, &batch[i], target))
            return false;
    }
    for (size_t i = 0; i < held_back.count; i++)
        bind_place(binder, held_back.items[i]);
    binder->batch_count = held_back.count = 0;
    return true;
}

// A lookup mostly waits for memory. So imports are resolved in batches, each a little after its
// memory was asked for, and the binds that name them are held back until then.
static bool on_import(struct macho_fixup_visitor *visitor, const struct macho_import *import) {
    struct binder *binder = (struct binder *)visitor;
    batch[binder->batch_count++].import = *import;
    return binder->batch_count < BATCH_SIZE || finish_batch(binder);
}

static void on_bind(struct macho_fixup_visitor *visitor, uint64_t place, size_t import,
                    int64_t addend) {
    struct binder *binder = (struct binder *)visitor;
    if (import < targets.count)
        bind_place(binder, (struct bind){place, import, addend});
    else
        binder->out_of_memory |= !LIST_PUSH(&held_back, (struct bind){place, import, addend});
}

static void on_rebase(struct macho_fixup_visitor *visitor, uint64_t place, uint64_t target) {
    struct binder *binder = (struct binder *)visitor;
    if (binder->observer)
        binder->observer->fixup(binder->observer, &(struct fixup){place, target + binder->slide});
    if (binder->applying)
        store_pointer(binder->image, place, target + binder->slide);
}

static void on_rebase_adjacent(struct macho_fixup_visitor *visitor, uint64_t place,
                               uint64_t count) {
    const struct binder *binder = (struct binder *)visitor;
    uintptr_t slide = binder->slide;
    for (uint8_t *at = (uint8_t *)image_base(binder->image) + place; count;
         count--, at += sizeof slide)
        memcpy(at, &(uintptr_t){word_at(at) + slide}, sizeof slide);
}

static void on_expect(struct macho_fixup_visitor *visitor, uint64_t place, uint64_t size) {
    fault_in_for_writing((void *)(image_base(((struct binder *)visitor)->image) + place), size);
}

static bool run_binder(struct binder binder) {
    binder.visitor = (struct macho_fixup_visitor){on_import, on_bind, on_rebase,
                                                  binder.applying ? on_expect : nullptr,
                                                  binder.observer ? nullptr : on_rebase_adjacent};
    binder.slide = macho_slide(&binder.image->macho);
    binder.takes_shortcuts = !binder.observer && !interposer_count && !context.forces_flat;
    targets.count = details.count = held_back.count = 0;
    struct macho_error error;
    if (image_visit_fixups(binder.image, &binder.visitor, &error))
        return finish_batch(&binder) && !binder.out_of_memory;
    return error.text[0] && fail_malformed(binder.image, error.text);
}

bool evaluate_fixups(struct image *image, struct fixup_observer *observer) {
    return run_binder((struct binder){.image = image, .observer = observer});
}

bool apply_fixups(struct image *image, bool now) {
    struct fixup_observer *tracer = start_tracing_fixups(image);
    bool applied = run_binder((struct binder){.image = image,
                                              .observer = tracer,
                                              .applying = true,
                                              .now = now || settings.bind_at_launch});
    if (tracer)
        finish_tracing_fixups();
    return applied;
}
