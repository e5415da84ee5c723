#include "loader/runtime/statistics.h"

#include "loader/bind_trace.h"
#include "loader/context.h"
#include "loader/runtime/timeline.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/timing.h"
#include "macho/commands.h"

#include <stdlib.h>

enum { SLOWEST_SHOWN = 5 };

static double milliseconds(uint64_t nanoseconds) { return (double)nanoseconds / 1e6; }

static void print_time(const char *label, uint64_t part, uint64_t total) {
    log_plain("%s: %6.2f milliseconds (%.1f%%)", label, milliseconds(part),
              100.0 * (double)part / (double)total);
}

// What an initializer loads counts as that initializer's time. Objective-C is set up from within
// one, but is shown by itself.
static void add_up(uint64_t times[static PHASE_COUNT]) {
    for (size_t i = 0; i < timing.spans.count; i++) {
        const struct span *span = &timing.spans.items[i];
        if (!span->nested || span->phase == PHASE_OBJC)
            times[span->phase] += span->duration;
        if (span->nested && span->phase == PHASE_OBJC)
            times[PHASE_INITIALIZE] -= span->duration;
    }
}

static int slower_first(const void *left, const void *right) {
    uint64_t a = ((const struct span *)left)->duration, b = ((const struct span *)right)->duration;
    return (a < b) - (a > b);
}

static void print_summary(const uint64_t times[static PHASE_COUNT], uint64_t total) {
    print_time("Total pre-main time", total, total);
    print_time("         dylib loading time", times[PHASE_MAP], total);
    print_time("        rebase/binding time", times[PHASE_BIND], total);
    print_time("            ObjC setup time", times[PHASE_OBJC], total);
    print_time("           initializer time", times[PHASE_INITIALIZE], total);
    log_plain("           slowest intializers :"); // dyld's spelling, which scripts match
    qsort(timing.spans.items, timing.spans.count, sizeof *timing.spans.items, slower_first);
    for (size_t i = 0, shown = 0; i < timing.spans.count && shown < SLOWEST_SHOWN; i++) {
        const struct span *span = &timing.spans.items[i];
        if (span->phase != PHASE_INITIALIZE || !span->path)
            continue;
        log_plain("%30s : %6.2f milliseconds (%.1f%%)", path_leaf(span->path),
                  milliseconds(span->duration), 100.0 * (double)span->duration / (double)total);
        shown++;
    }
}

static void print_details(const uint64_t times[static PHASE_COUNT], uint64_t total) {
    size_t cached = 0, segments = 0;
    for (size_t i = 0; i < images.count; i++) {
        cached += images.items[i]->source == IMAGE_CACHED;
        FOR_EACH_SEGMENT (segment, &images.items[i]->macho)
            segments += image_is_mapped(images.items[i]) && segment_is_mapped(segment);
    }
    struct fixup_counts sum = {};
    for (size_t i = 0; i < counted_fixups.count; i++) {
        sum.rebases += counted_fixups.items[i].rebases;
        sum.binds += counted_fixups.items[i].binds;
        sum.weak_binds += counted_fixups.items[i].weak_binds;
        sum.dirty_pages += counted_fixups.items[i].dirty_pages;
    }
    print_time("  total time", total, total);
    log_plain("  total images loaded:  %zu (%zu from dyld shared cache)", images.count, cached);
    log_plain("  total segments mapped: %zu", segments);
    print_time("  total images loading time", times[PHASE_MAP], total);
    log_plain("  total rebase fixups:  %zu", sum.rebases);
    log_plain("  total binding fixups: %zu", sum.binds);
    log_plain("  total weak binding fixups: %zu", sum.weak_binds);
    print_time("  total rebase and binding fixups time", times[PHASE_BIND], total);
    log_plain("  total bindings lazily fixed up: 0 of 0");
    log_plain("  total pages dirtied by fixups: %zu", sum.dirty_pages);
    print_time("  total time in initializers and ObjC +load", times[PHASE_INITIALIZE], total);
    for (size_t i = 0; i < counted_fixups.count; i++) {
        const struct fixup_counts *counts = &counted_fixups.items[i];
        log_plain("%30s : %zu rebases, %zu binds, %zu weak binds, %zu dirty pages",
                  path_leaf(counts->path), counts->rebases, counts->binds, counts->weak_binds,
                  counts->dirty_pages);
    }
}

void report_launch_timing() {
    if (!timing.enabled)
        return;
    timing.enabled = false;
    uint64_t total = nanoseconds_now() - timing.launch_start, times[PHASE_COUNT] = {};
    add_up(times);
    if (settings.timeline_file)
        write_timeline(settings.timeline_file, total);
    if (tracing(TRACE_STATISTICS))
        print_summary(times, total);
    if (tracing(TRACE_STATISTICS_DETAILS))
        print_details(times, total);
    traced_topics &= ~(1U << TRACE_STATISTICS_DETAILS);
}
