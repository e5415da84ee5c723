#include "loader/bind_trace.h"

#include "loader/context.h"
#include "loader/support/report.h"
#include "loader/support/table.h"
#include "loader/timing.h"

fixup_count_list counted_fixups;

static struct {
    struct fixup_observer observer;
    const struct image *image;
    struct fixup_counts counts;
    struct table dirty_pages;
} tracer;

static bool trace_import(struct fixup_observer *, size_t number, const struct binding *binding) {
    const struct macho_import *import = &binding->import;
    const struct image *library = binding->definition.image;
    bool resolved = binding->resolution == RESOLVED;
    TRACE(TRACE_BINDINGS, "<%s/bind#%zu> -> 0x%lx <%s/%s>)", image_leaf(tracer.image), number,
          (unsigned long)binding->address, resolved ? image_leaf(library) : "<none>", import->name);
    if (!resolved)
        return true;
    if (import->ordinal == ORDINAL_WEAK_DEFINITION)
        TRACE_PLAIN(TRACE_WEAK_BINDINGS, "dyld: weak binding all uses of %s to copy from %s",
                    import->name, image_leaf(library));
    uintptr_t chosen = binding->address - (uintptr_t)import->addend;
    if (chosen != binding->definition.address)
        TRACE(TRACE_INTERPOSING, "  interpose replaced 0x%08lX with 0x%08lX in %s",
              (unsigned long)binding->definition.address, (unsigned long)chosen,
              tracer.image->path);
    return true;
}

static void count_fixup(const struct fixup *fixup) {
    if (!fixup->binding)
        tracer.counts.rebases++;
    else if (fixup->binding->import.ordinal == ORDINAL_WEAK_DEFINITION)
        tracer.counts.weak_binds++;
    else
        tracer.counts.binds++;
    uint64_t page = hash_number(fixup->place / macho_page_size(context.processor.type));
    if (!table_find(&tracer.dirty_pages, page, nullptr))
        tracer.counts.dirty_pages += table_add(&tracer.dirty_pages, page, &tracer);
}

static void trace_fixup(struct fixup_observer *, const struct fixup *fixup) {
    const struct image *image = tracer.image;
    unsigned long address = image_base(image) + fixup->place, value = fixup->value;
    if (image->macho.fixup_format == FIXUPS_CHAINED)
        TRACE(TRACE_BINDINGS, "fixup: *0x%012lX = 0x%012lX", address, value);
    else if (fixup->binding)
        TRACE(TRACE_BINDINGS, "fixup: *0x%012lX = 0x%012lX <%s/bind#%zu>", address, value,
              image_leaf(image), fixup->import_number);
    else
        TRACE(TRACE_BINDINGS, "fixup: *0x%012lX = 0x%012lX <rebase>", address, value);
    if (!fixup->binding)
        TRACE_PLAIN(TRACE_REBASINGS, "dyld: rebase: %s:*0x%08lX += 0x%08lX", image_leaf(image),
                    address, (unsigned long)macho_slide(&image->macho));
    if (tracing(TRACE_STATISTICS_DETAILS))
        count_fixup(fixup);
}

bool fixups_are_traced() {
    return tracing(TRACE_BINDINGS) || tracing(TRACE_REBASINGS) || tracing(TRACE_WEAK_BINDINGS) ||
           tracing(TRACE_INTERPOSING);
}

struct fixup_observer *start_tracing_fixups(struct image *image) {
    if (!fixups_are_traced() && !tracing(TRACE_STATISTICS_DETAILS))
        return nullptr;
    tracer.observer = (struct fixup_observer){trace_import, trace_fixup};
    tracer.image = image;
    tracer.counts = (struct fixup_counts){};
    return &tracer.observer;
}

void finish_tracing_fixups() {
    table_clear(&tracer.dirty_pages);
    if (timing.enabled && (tracer.counts.path = loader_copy_string(tracer.image->path)) &&
        !LIST_PUSH(&counted_fixups, tracer.counts))
        loader_free(tracer.counts.path);
}
