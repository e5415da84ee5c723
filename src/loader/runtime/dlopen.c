#include "loader/context.h"
#include "loader/graph.h"
#include "loader/runtime/callbacks.h"
#include "loader/runtime/errors.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/link.h"
#include "loader/runtime/locks.h"
#include "loader/runtime/unload.h"
#include "loader/search.h"
#include "loader/support/report.h"
#include "loader/waiting_imports.h"
#include "mydyld/dyld.h"

#include <errno.h>

// The run paths that apply are the caller's and the program's, and no others in between.
struct requesters {
    struct requester caller, program;
};

static const struct requester *requesters_for(struct requesters *chain, const void *address) {
    const struct image *caller = snapshot_image_at(current_snapshot(), address);
    chain->program = (struct requester){context.program};
    chain->caller = (struct requester){caller, &chain->program};
    return caller && caller != context.program ? &chain->caller : &chain->program;
}

static bool load_and_link(struct image *image, const struct requester *requester, size_t first_new,
                          int mode, image_list *activated) {
    if (!image->links)
        image->hidden = mode & DARWIN_RTLD_LOCAL;
    if (!load_dependents(image, requester) || !link_images(first_new, mode & DARWIN_RTLD_NOW) ||
        !activate_images(&image, 1, activated))
        return false;
    if (publish_added_images(activated))
        return true;
    for (size_t i = 0; i < activated->count; i++)
        activated->items[i]->listed = false;
    return false;
}

static void take_reference(struct image *image, int mode, size_t first_new) {
    bool more_is_visible = images.count > first_new || image->hidden;
    image->open_count++;
    image->leave_mapped |= (mode & DARWIN_RTLD_NODELETE) != 0;
    image->hidden &= (mode & DARWIN_RTLD_LOCAL) != 0;
    for (size_t i = first_new; i < images.count; i++)
        images.items[i]->permanent = stays_loaded(images.items[i]);
    if (more_is_visible && !image->hidden)
        retry_waiting_imports();
}

// All of dlopen that runs none of the program's code.
static struct image *open_image(const char *path, int mode, const void *caller,
                                image_list *activated) {
    struct requesters chain;
    struct request request = {path, FOR_DLOPEN, requesters_for(&chain, caller),
                              mode & DARWIN_RTLD_NOLOAD};
    size_t first_new = images.count;
    context.work = (struct work){};
    struct image *image = find_image(&request);
    if (request.only_loaded && !(image && image->listed)) {
        fail("dlopen(%s, 0x%04X): the library is not loaded, and RTLD_NOLOAD was given", path,
             mode);
        return nullptr;
    }
    if (image &&
        (image->listed || load_and_link(image, request.requester, first_new, mode, activated))) {
        take_reference(image, mode, first_new);
        return image;
    }
    discard_images_from(first_new);
    fail_prefix("dlopen(%s, 0x%04X): ", path, mode);
    return nullptr;
}

void *darwin_dlopen_from(const char *path, int mode, const void *caller) {
    TRACE(TRACE_APIS, "dlopen(\"%s\", 0x%08X)", path ? path : "(null)", mode);
    clear_error();
    if (!path)
        return mode & DARWIN_RTLD_FIRST ? DARWIN_RTLD_MAIN_ONLY : DARWIN_RTLD_DEFAULT;

    bool may_load = !(mode & DARWIN_RTLD_NOLOAD);
    int saved_errno = errno; // a Linux number must not reach the program
    image_list activated = {};
    if (may_load)
        lock_loading();
    lock_state();
    struct image *image = open_image(path, mode, caller, &activated);
    if (!image)
        set_error_from_failure();
    unlock_state();
    errno = saved_errno;
    if (may_load) {
        if (image) {
            announce_images(&activated);
            run_initializers(&activated, &image, 1);
            clear_error(); // of a call that an initializer made
        }
        unlock_loading();
    }
    loader_free(activated.items);

    void *handle = image ? handle_for(image, mode & DARWIN_RTLD_FIRST) : nullptr;
    TRACE(TRACE_APIS, "      dlopen(%s) => %p", image ? image_leaf(image) : path, handle);
    return handle;
}

void *darwin_dlopen(const char *path, int mode) {
    return darwin_dlopen_from(path, mode, __builtin_return_address(0));
}

// Like dyld4, it looks at the file itself, and not at its dependents.
int darwin_dlopen_preflight(const char *path) {
    TRACE(TRACE_APIS, "dlopen_preflight(%s)", path ? path : "(null)");
    clear_error();
    int saved_errno = errno;
    lock_loading();
    lock_state();
    struct requesters chain;
    struct request request = {path, FOR_DLOPEN,
                              requesters_for(&chain, __builtin_return_address(0))};
    size_t first_new = images.count;
    context.work = (struct work){};
    bool loadable = !path || find_image(&request);
    if (!loadable) {
        fail_prefix("dlopen_preflight(%s) => false, ", path);
        set_error_from_failure();
    }
    discard_images_from(first_new);
    unlock_state();
    unlock_loading();
    errno = saved_errno;
    return loadable;
}
