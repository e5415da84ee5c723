// dlclose: when a count reaches zero, whatever no open handle or permanent image needs is unloaded.
#include "loader/runtime/unload.h"

#include "loader/context.h"
#include "loader/runtime/callbacks.h"
#include "loader/runtime/debugger/debugger.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/runtime/thread_locals.h"
#include "loader/support/report.h"
#include "loader/waiting_imports.h"
#include "loader/walk.h"
#include "macho/commands.h"

void discard_images_from(size_t first) {
    if (first == images.count)
        return;
    for (size_t i = first; i < images.count; i++)
        image_retire(images.items[i]);
    forget_thread_locals_of_dying_images();
    forget_waiting_imports_of_dying_images();
    hide_dying_images_from_debugger();
    destroy_dying_images(first);
}

void keep_loaded(const void *function) {
    lock_state();
    struct image *image = snapshot_image_at(current_snapshot(), function);
    if (image)
        image->permanent = true;
    unlock_state();
}

static bool is_from_launch(const struct image *image) { return image->from_launch; }

// Out of memory, it finds none: leaving an image loaded is always safe.
static void retire_unneeded(image_list *dying) {
    uint64_t mark = new_mark();
    size_t first = context.launch_image_count;
    for (size_t i = first; i < images.count; i++) {
        struct image *image = images.items[i];
        if ((image->open_count || image->permanent) && !mark_needed(image, mark, 0, is_from_launch))
            return;
    }
    for (size_t i = first; i < images.count; i++) {
        if (images.items[i]->mark != mark && !LIST_PUSH(dying, images.items[i])) {
            dying->count = 0;
            return;
        }
    }
    for (size_t i = 0; i < dying->count; i++)
        image_retire(dying->items[i]);
}

// Exit handlers are chosen by where their code is, since the handle that they carry may be
// anyone's.
static void run_terminators(const image_list *dying) {
    LIST(struct address_range) ranges = {};
    for (size_t i = 0; i < dying->count; i++) {
        const struct macho *macho = &dying->items[i]->macho;
        FOR_EACH_SEGMENT (segment, macho)
            if (segment->initprot & VM_PROT_EXECUTE &&
                !LIST_PUSH(&ranges, (struct address_range){macho_at(macho, segment->vmaddr),
                                                           segment->vmsize}))
                halt("dlclose: out of memory");
    }
    context.services->finalize_ranges(ranges.items, (unsigned)ranges.count);
    loader_free(ranges.items);
}

static void unload_unneeded() {
    image_list dying = {};
    lock_state();
    retire_unneeded(&dying);
    unlock_state();
    if (dying.count) {
        run_terminators(&dying);
        announce_removal(&dying);
        lock_state();
        publish_without_dying_images();
        forget_waiting_imports_of_dying_images();
        hide_dying_images_from_debugger();
        destroy_dying_images(context.launch_image_count);
        unlock_state();
    }
    loader_free(dying.items);
}

// A dlclose from a terminator takes effect once the pass that called it is over. A child of fork
// does not wait for another thread's pass.
static void collect() {
    static thread_local bool collecting, wanted;
    wanted = true;
    if (collecting)
        return;
    for (collecting = true; wanted;) {
        wanted = false;
        unload_unneeded();
    }
    collecting = false;
}

int darwin_dlclose(void *handle) {
    TRACE(TRACE_APIS, "dlclose(%p)", handle);
    if (handle == DARWIN_RTLD_DEFAULT || handle == DARWIN_RTLD_MAIN_ONLY)
        return 0;
    lock_loading();
    lock_state();
    struct image *image = image_of_handle(handle);
    bool unused = image && image->open_count == 1 && !image->from_launch;
    if (image && image->open_count)
        image->open_count--;
    if (!image) {
        fail("dlclose(%p): invalid handle", handle);
        set_error_from_failure();
    }
    unlock_state();
    if (unused)
        collect();
    unlock_loading();
    if (!image)
        return -1;
    clear_error();
    return 0;
}
