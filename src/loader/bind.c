#include "loader/bind.h"

#include "loader/bind_trace.h"
#include "loader/context.h"
#include "loader/interpose.h"
#include "loader/mapping.h"
#include "loader/missing_imports.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"

struct binder {
    struct macho_fixup_visitor visitor;
    struct image *image;
    uintptr_t slide;
    struct fixup_observer *observer;
    size_t resolved; // how many of `bindings`
    bool applying, now, out_of_memory;
};

struct bind {
    uint64_t place;
    size_t import;
    int64_t addend;
};

struct waiting_import {
    struct image *image;
    struct macho_import import;
    uint64_t place;
};

static LIST(struct binding) bindings; // of the image being bound
static LIST(struct bind) held_back;
static LIST(struct waiting_import) waiting;

// No link keeps the target of a flat or weak bind loaded, so a reference does.
static bool keep_alive(struct image *image, struct image *target) {
    if (target == image || (target->from_launch && target->listed) ||
        target->last_referrer == image->sequence)
        return true;
    target->last_referrer = image->sequence;
    return LIST_PUSH(&image->references, target);
}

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
               keep_alive(image, binding->definition.image);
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

static inline void bind_place(struct binder *binder, struct bind bind) {
    const struct binding *binding = &bindings.items[bind.import];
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
        binder->out_of_memory |= !LIST_PUSH(
            &waiting, (struct waiting_import){binder->image, binding->import, bind.place});
}

static bool finish_batch(struct binder *binder) {
    struct fixup_observer *observer = binder->observer;
    for (; binder->resolved < bindings.count; binder->resolved++) {
        struct binding *binding = &bindings.items[binder->resolved];
        resolve_import(binder->image, binding);
        if (!choose_address(binder, binding))
            return false;
        binding->address += (uintptr_t)binding->import.addend;
        if (observer && observer->import && !observer->import(observer, binder->resolved, binding))
            return false;
    }
    for (size_t i = 0; i < held_back.count; i++)
        bind_place(binder, held_back.items[i]);
    held_back.count = 0;
    return true;
}

// A lookup mostly waits for memory. So imports are resolved in batches, each a little after its
// memory was asked for, and the binds that name them are held back until then.
static bool on_import(struct macho_fixup_visitor *visitor, const struct macho_import *import) {
    enum { BATCH_SIZE = 32 };
    struct binder *binder = (struct binder *)visitor;
    if (!LIST_RESERVE(&bindings, bindings.count + 1))
        return false;
    struct binding *binding = &bindings.items[bindings.count++];
    binding->import = *import;
    binding->name_hash = anticipate_import(binder->image, import);
    return bindings.count - binder->resolved < BATCH_SIZE || finish_batch(binder);
}

static void on_bind(struct macho_fixup_visitor *visitor, uint64_t place, size_t import,
                    int64_t addend) {
    struct binder *binder = (struct binder *)visitor;
    if (import < binder->resolved)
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

static void on_expect(struct macho_fixup_visitor *visitor, uint64_t place, uint64_t size) {
    fault_in_for_writing((void *)(image_base(((struct binder *)visitor)->image) + place), size);
}

static bool run_binder(struct binder binder) {
    binder.visitor = (struct macho_fixup_visitor){on_import, on_bind, on_rebase,
                                                  binder.applying ? on_expect : NULL};
    binder.slide = macho_slide(&binder.image->macho);
    bindings.count = held_back.count = 0;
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
    return applied && set_constant_data_writable(image, false);
}

static bool still_waits(struct waiting_import *entry) {
    struct binding binding = {entry->import};
    resolve_import(entry->image, &binding);
    if (binding.resolution != RESOLVED || !keep_alive(entry->image, binding.definition.image) ||
        !set_constant_data_writable(entry->image, true))
        return true;
    binding.definition.image->permanent |= entry->image->from_launch;
    store_pointer(entry->image, entry->place,
                  interposed_address(binding.definition.address, entry->image));
    return !set_constant_data_writable(entry->image, false);
}

static bool outlives(struct waiting_import *entry) { return !entry->image->dying; }

static void keep_waiting_if(bool (*keep)(struct waiting_import *)) {
    size_t kept = 0;
    for (size_t i = 0; i < waiting.count; i++)
        if (keep(&waiting.items[i]))
            waiting.items[kept++] = waiting.items[i];
    waiting.count = kept;
}

void retry_missing_flat_imports(void) { keep_waiting_if(still_waits); }
void forget_missing_flat_imports_of_dying_images(void) { keep_waiting_if(outlives); }
