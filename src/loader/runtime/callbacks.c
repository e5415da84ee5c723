#include "loader/runtime/callbacks.h"

#include "loader/runtime/locks.h"
#include "loader/runtime/objc_hook.h"
#include "loader/runtime/snapshot.h"
#include "loader/runtime/unload.h"
#include "loader/support/report.h"
#include "mydyld/dyld.h"

typedef void bulk_callback(unsigned count, const void *const *headers, const char *const *paths);

enum callback_kind { ON_ADD, ON_LOAD, ON_BULK_LOAD, ON_REMOVE };

struct callback {
    enum callback_kind kind;
    void (*function)();
};

static LIST(struct callback) callbacks;

image_list listed_images() {
    const struct snapshot *snapshot = current_snapshot();
    image_list copy = {};
    for (size_t i = 0; i < snapshot->count; i++)
        if (!LIST_PUSH(&copy, snapshot->listed[i]))
            halt("out of memory");
    return copy;
}

static void call_in_bulk(bulk_callback *function, const image_list *added) {
    struct image_arrays arrays = image_arrays_of(added);
    TRACE(TRACE_NOTIFICATIONS, "bulk notifier %p called with %zu images", (void *)function,
          added->count);
    function((unsigned)added->count, arrays.headers, arrays.paths);
    loader_free(arrays.headers);
}

static void call_for_each(struct callback callback, const image_list *list) {
    if (callback.kind == ON_BULK_LOAD) {
        call_in_bulk((bulk_callback *)callback.function, list);
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        const struct image *image = list->items[i];
        if (!image->listed)
            continue;
        TRACE(TRACE_NOTIFICATIONS, "notifier %p called with mh=%p", (void *)callback.function,
              (const void *)image->macho.header);
        if (callback.kind == ON_LOAD)
            ((dyld_load_callback *)callback.function)(image->macho.header, image->path,
                                                      !image->from_launch && !image->permanent);
        else
            ((dyld_image_callback *)callback.function)(image->macho.header,
                                                       (intptr_t)macho_slide(&image->macho));
    }
}

// A callback that is registered meanwhile has been told of these images already.
void announce_images(const image_list *added) {
    for (size_t i = 0, count = added->count ? callbacks.count : 0; i < count; i++)
        if (callbacks.items[i].kind != ON_REMOVE)
            call_for_each(callbacks.items[i], added);
    notify_objc_mapped(added);
}

void announce_removal(const image_list *removed) {
    for (size_t i = 0; i < callbacks.count; i++)
        if (callbacks.items[i].kind == ON_REMOVE)
            call_for_each(callbacks.items[i], removed);
    for (size_t i = 0; i < removed->count; i++) {
        const struct image *image = removed->items[i];
        notify_objc_unmapped(image);
        TRACE_PLAIN(TRACE_LIBRARIES_POST_LAUNCH, "dyld: unloaded: %s %s", image_uuid(image).text,
                    image->path);
    }
}

static void add_callback(enum callback_kind kind, void (*function)(), const char *api) {
    TRACE(TRACE_APIS, "%s(%p)", api + strlen("darwin_"), (void *)function);
    struct callback callback = {kind, function};
    lock_loading();
    keep_loaded((void *)function);
    if (!LIST_PUSH(&callbacks, callback))
        halt("out of memory");
    if (kind != ON_REMOVE) {
        image_list existing = listed_images();
        call_for_each(callback, &existing);
        loader_free(existing.items);
    }
    unlock_loading();
}

void darwin__dyld_register_func_for_add_image(dyld_image_callback *callback) {
    add_callback(ON_ADD, (void (*)())callback, __func__);
}

void darwin__dyld_register_func_for_remove_image(dyld_image_callback *callback) {
    add_callback(ON_REMOVE, (void (*)())callback, __func__);
}

void darwin__dyld_register_for_image_loads(dyld_load_callback *callback) {
    add_callback(ON_LOAD, (void (*)())callback, __func__);
}

void darwin__dyld_register_for_bulk_image_loads(bulk_callback *callback) {
    add_callback(ON_BULK_LOAD, (void (*)())callback, __func__);
}

struct image_arrays image_arrays_of(const image_list *list) {
    const void **headers = loader_allocate(2 * list->count * sizeof *headers + 1);
    if (!headers)
        halt("out of memory");
    struct image_arrays arrays = {headers, (const char **)headers + list->count};
    for (size_t i = 0; i < list->count; i++) {
        arrays.headers[i] = list->items[i]->macho.header;
        arrays.paths[i] = list->items[i]->path;
    }
    return arrays;
}
