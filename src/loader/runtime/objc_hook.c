#include "loader/runtime/objc_hook.h"

#include "loader/protection.h"
#include "loader/runtime/callbacks.h"
#include "loader/runtime/handles.h"
#include "loader/runtime/locks.h"
#include "loader/runtime/unload.h"
#include "loader/support/report.h"
#include "loader/timing.h"
#include "macho/commands.h"
#include "mydyld/dyld.h"

// What _dyld_objc_register_callbacks passes for an image.
struct objc_image_info {
    const void *header;
    const char *path;
    const void *section_token;
    uint32_t flags;
};

struct objc_callbacks {
    uintptr_t version;
    void (*mapped)(unsigned count, const struct objc_image_info *, const void *make_writable_block);
    void (*init)(const struct objc_image_info *);
    dyld_objc_image_event *unmapped;
};

// One of the two interfaces fills in each of the pairs.
struct runtime {
    struct objc_callbacks modern;
    dyld_objc_mapped *mapped;
    dyld_objc_image_event *init;
};

static LIST(struct runtime) runtimes;

static bool has_data_section(const struct image *image, const char *name) {
    return macho_section_named(image->macho.header, "__DATA*", name);
}

static bool has_objc(const struct image *image) {
    return image->listed && has_data_section(image, "__objc_imageinfo");
}

bool objc_keeps_loaded(const struct image *image) {
    const struct mach_header *header = image->macho.header;
    return has_data_section(image, "__objc_imageinfo") &&
           (header->filetype != MH_BUNDLE ||
            macho_section_named(header, "__TEXT", "__swift5_typeref"));
}

static struct objc_image_info info_of(const struct image *image) {
    return (struct objc_image_info){image->macho.header, image->path, image};
}

// The images are writable throughout the callback, so the block that asks for it has nothing to do.
static void already_writable([[maybe_unused]] const void *block,
                             [[maybe_unused]] uint32_t image_number) {}

static void call_modern_mapped(const struct objc_callbacks *callbacks, const image_list *list) {
    enum { BLOCK_IS_GLOBAL = 1 << 28 };
    static const unsigned long descriptor[] = {0, 32};
    const struct {
        void *isa;
        int flags, reserved;
        void (*invoke)(const void *, uint32_t);
        const void *descriptor;
    } block = {dlsym_from(DARWIN_RTLD_DEFAULT, "__NSConcreteGlobalBlock", nullptr), BLOCK_IS_GLOBAL,
               0, already_writable, descriptor};
    struct objc_image_info *infos = loader_allocate(list->count * sizeof *infos);
    if (!infos)
        halt("out of memory");
    for (size_t i = 0; i < list->count; i++)
        infos[i] = info_of(list->items[i]);
    callbacks->mapped((unsigned)list->count, infos, &block);
    loader_free(infos);
}

static void set_all_writable(const image_list *list, bool writable) {
    for (size_t i = 0; i < list->count; i++)
        if (!set_constant_data_writable(list->items[i], writable))
            halt("%s", failure_text());
}

static void call_mapped(struct runtime runtime, const image_list *all) {
    image_list list = {};
    for (size_t i = 0; i < all->count; i++)
        if (has_objc(all->items[i]) && !LIST_PUSH(&list, all->items[i]))
            halt("out of memory");
    if (!list.count)
        return;
    TRACE(TRACE_NOTIFICATIONS, "objc-mapped-notifier called with %zu images:", list.count);
    for (size_t i = 0; i < list.count; i++)
        TRACE(TRACE_NOTIFICATIONS, " objc-mapped: %p %s", (void *)image_base(list.items[i]),
              list.items[i]->path);

    uint64_t start = span_start();
    set_all_writable(&list, true);
    if (runtime.modern.mapped) {
        call_modern_mapped(&runtime.modern, &list);
    } else if (runtime.mapped) {
        struct image_arrays arrays = image_arrays_of(&list);
        runtime.mapped((unsigned)list.count, arrays.paths, arrays.headers);
        loader_free(arrays.headers);
    }
    set_all_writable(&list, false);
    span_end(PHASE_OBJC, start, nullptr);
    loader_free(list.items);
}

static void call_init(struct runtime runtime, const struct image *image) {
    if (!has_objc(image))
        return;
    struct objc_image_info info = info_of(image);
    bool has_load_methods =
        has_data_section(image, "__objc_nlclslist") || has_data_section(image, "__objc_nlcatlist");
    if (runtime.init || (runtime.modern.init && has_load_methods))
        TRACE(TRACE_NOTIFICATIONS, "objc-init-notifier called with mh=%p, path=%s", info.header,
              info.path);
    if (runtime.init)
        runtime.init(info.path, info.header);
    else if (runtime.modern.init && has_load_methods)
        runtime.modern.init(&info);
}

void notify_objc_mapped(const image_list *added) {
    for (size_t i = 0, count = runtimes.count; i < count; i++)
        call_mapped(runtimes.items[i], added);
}

void notify_objc_init(const struct image *image) {
    for (size_t i = 0, count = runtimes.count; i < count; i++)
        call_init(runtimes.items[i], image);
}

void notify_objc_unmapped(const struct image *image) {
    for (size_t i = 0; i < runtimes.count; i++)
        if (runtimes.items[i].modern.unmapped && has_objc(image))
            runtimes.items[i].modern.unmapped(image->path, image->macho.header);
}

// A runtime that comes late hears of what it has missed.
static void add_runtime(struct runtime runtime) {
    lock_loading();
    keep_loaded(runtime.mapped ? (void *)runtime.mapped : (void *)runtime.modern.mapped);
    if (!LIST_PUSH(&runtimes, runtime))
        halt("out of memory");
    image_list existing = listed_images();
    call_mapped(runtime, &existing);
    for (size_t i = 0; i < existing.count; i++)
        if (existing.items[i]->started)
            call_init(runtime, existing.items[i]);
    loader_free(existing.items);
    unlock_loading();
}

void darwin__dyld_objc_notify_register(dyld_objc_mapped *mapped, dyld_objc_image_event *init,
                                       dyld_objc_image_event *unmapped) {
    TRACE(TRACE_APIS, "_dyld_objc_notify_register(%p, %p, %p)", (void *)mapped, (void *)init,
          (void *)unmapped);
    add_runtime((struct runtime){{.unmapped = unmapped}, mapped, init});
}

void darwin__dyld_objc_register_callbacks(const struct objc_callbacks *callbacks) {
    enum { SUPPORTED_VERSION = 4 };
    TRACE(TRACE_APIS, "_dyld_objc_register_callbacks(%lu)", (unsigned long)callbacks->version);
    if (callbacks->version != SUPPORTED_VERSION)
        halt("_dyld_objc_register_callbacks v%lu is no longer supported",
             (unsigned long)callbacks->version);
    add_runtime((struct runtime){*callbacks});
}
