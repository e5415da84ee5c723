#include "loader/runtime/snapshot.h"

#include "loader/support/report.h"
#include "macho/commands.h"

#include <sched.h>
#include <stdatomic.h>

static const struct snapshot empty;
static _Atomic(const struct snapshot *) current = &empty;

// Readers count themselves under the current generation, so that a stream of new ones cannot keep a
// writer waiting for ever.
static atomic_uint generation, readers[2];

struct snapshot_reader acquire_snapshot() {
    unsigned mine = generation % 2;
    readers[mine]++;
    return (struct snapshot_reader){current, mine};
}

void release_snapshot(const struct snapshot_reader *reader) { readers[reader->generation]--; }
void forget_snapshot_readers() { readers[0] = readers[1] = 0; }
const struct snapshot *current_snapshot() { return current; }

static void replace_current(const struct snapshot *next) {
    const struct snapshot *old = atomic_exchange(&current, next);
    for (int turn = 0; turn < 2; turn++)
        for (unsigned draining = generation++ % 2; readers[draining];)
            sched_yield();
    if (old != &empty)
        loader_free((void *)old);
}

// How many ranges start at or below the address.
static size_t ranges_up_to(const struct snapshot *snapshot, uintptr_t address) {
    size_t low = 0;
    for (size_t high = snapshot->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (snapshot->ranges[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct image *snapshot_image_at(const struct snapshot *snapshot, const void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    size_t below = ranges_up_to(snapshot, address);
    if (!below || address >= snapshot->ranges[below - 1].end)
        return nullptr;
    struct image *image = snapshot->ranges[below - 1].image;
    return macho_segment_containing(&image->macho, address - macho_slide(&image->macho)) ? image
                                                                                         : nullptr;
}

struct image *snapshot_image_with_header(const struct snapshot *snapshot, const void *header) {
    size_t below = ranges_up_to(snapshot, (uintptr_t)header);
    return below && snapshot->ranges[below - 1].start == (uintptr_t)header
               ? snapshot->ranges[below - 1].image
               : nullptr;
}

static struct snapshot *snapshot_with_room(size_t count) {
    struct snapshot *snapshot = loader_allocate_aligned(
        alignof(struct snapshot),
        sizeof *snapshot + count * (sizeof *snapshot->ranges + sizeof *snapshot->listed));
    if (snapshot)
        *snapshot = (struct snapshot){0, (struct image **)(snapshot->ranges + count)};
    return snapshot;
}

static void add_image(struct snapshot *snapshot, struct image *image) {
    uintptr_t start = image_base(image);
    size_t at = ranges_up_to(snapshot, start);
    memmove(snapshot->ranges + at + 1, snapshot->ranges + at,
            (snapshot->count - at) * sizeof *snapshot->ranges);
    snapshot->ranges[at] = (struct image_range){start, start + image->macho.span, image};
    snapshot->listed[snapshot->count++] = image;
}

bool publish_added_images(const image_list *added) {
    const struct snapshot *old = current;
    if (!added->count)
        return true;
    struct snapshot *next = snapshot_with_room(old->count + added->count);
    if (!next)
        return false;
    if ((next->count = old->count)) {
        memcpy(next->ranges, old->ranges, old->count * sizeof *old->ranges);
        memcpy(next->listed, old->listed, old->count * sizeof *old->listed);
    }
    for (size_t i = 0; i < added->count; i++)
        add_image(next, added->items[i]);
    replace_current(next);
    return true;
}

void publish_without_dying_images() {
    const struct snapshot *old = current;
    struct snapshot *next = snapshot_with_room(old->count);
    if (!next)
        halt("dlclose: out of memory");
    struct image_range *range = next->ranges;
    for (size_t i = 0; i < old->count; i++) {
        if (!old->listed[i]->dying)
            next->listed[next->count++] = old->listed[i];
        if (!old->ranges[i].image->dying)
            *range++ = old->ranges[i];
    }
    replace_current(next);
}
