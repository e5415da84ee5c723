#include "loader/runtime/link.h"

#include "loader/bind.h"
#include "loader/code.h"
#include "loader/context.h"
#include "loader/export_index.h"
#include "loader/image_exports.h"
#include "loader/initializers.h"
#include "loader/mapping.h"
#include "loader/protection.h"
#include "loader/runtime/debugger/debugger.h"
#include "loader/runtime/objc_hook.h"
#include "loader/runtime/old_crt.h"
#include "loader/runtime/program.h"
#include "loader/runtime/thread_locals.h"
#include "loader/shared_cache.h"
#include "loader/support/report.h"
#include "loader/timing.h"
#include "loader/walk.h"
#include "macho/commands.h"

static bool adapt_stretch(const struct image *image, uint64_t start, uint64_t end) {
    const struct macho *macho = &image->macho;
    struct loader_code code = {macho->header, (uint8_t *)image_base(image) + start, end - start,
                               image == context.program};
    const char *problem = context.services->adapt_code(&code);
    return !problem || fail_malformed(image, problem);
}

static bool has_writable_code(const struct image *image) {
    FOR_EACH_SEGMENT (segment, &image->macho)
        if (segment->initprot & VM_PROT_EXECUTE && segment->initprot & VM_PROT_WRITE)
            return true;
    return false;
}

// A page that has been rewritten is left read-only.
bool adapt_code(const struct image *image) {
    if (image->is_system) // we build those, and they reach the kernel only through libSystem
        return true;
    return visit_code(image, adapt_stretch) &&
           (!has_writable_code(image) || protect_segments(image, (struct file_range){}));
}

bool stays_loaded(const struct image *image) {
    return image->source != IMAGE_FILE || has_thread_locals(image) ||
           macho_has_section_type(&image->macho, S_DTRACE_DOF) || objc_keeps_loaded(image);
}

static bool bind_images(size_t first, bool bind_now) {
    bool bound = true;
    expect_binding(first);
    for (size_t i = first; bound && i < images.count; i++) {
        struct image *image = images.items[i];
        if (!image_is_mapped(image))
            continue;
        uint64_t start = span_start();
        bound = (image->source != IMAGE_CACHED || prepare_cached_image(image)) &&
                adapt_code(image) && apply_fixups(image, bind_now);
        span_end(PHASE_BIND, start, image);
    }
    finish_binding(first);
    return bound;
}

// The kernel does one kind of work more quickly if it comes all together.
static bool seal_images(size_t first) {
    bool sealed = true;
    uint64_t start = span_start();
    for (size_t i = first; sealed && i < images.count; i++)
        sealed = set_constant_data_writable(images.items[i], false);
    span_end(PHASE_BIND, start, nullptr);
    return sealed;
}

bool link_images(size_t first, bool bind_now) {
    if (!bind_images(first, bind_now) || !seal_images(first))
        return false;
    for (size_t i = first; i < images.count; i++) {
        struct image *image = images.items[i];
        if (!check_initializers(image) || !set_up_thread_locals(image))
            return false;
        connect_old_crt(image);
    }
    show_new_images_to_debugger();
    for (size_t i = first; i < images.count; i++)
        release_linkedit(images.items[i]);
    return true;
}

static void call_initializer(const struct image *image, uintptr_t function) {
    typedef void initializer(int, char **, char **, char **, const struct program_vars *);
    TRACE(TRACE_INITIALIZERS, "running initializer %p in %s", (void *)function, image->path);
    ((initializer *)function)(launch_vectors.argc, launch_vectors.argv, launch_vectors.envp,
                              launch_vectors.apple, &loader_program()->vars);
}

static void register_terminator(const struct image *image, uintptr_t function) {
    TRACE(TRACE_INITIALIZERS, "registering old style destructor %p for %s", (void *)function,
          image->path);
    if (context.services->at_exit((void (*)(void *))function, nullptr, (void *)image->macho.header))
        halt("out of memory");
}

static void initialize_image(struct image *image) {
    uint64_t start = span_start();
    image->started = true;
    notify_objc_init(image);
    visit_initializers(image, call_initializer);
    visit_terminators(image, register_terminator);
    span_end(PHASE_INITIALIZE, start, image);
}

static void initialize_built_in(struct image *image) {
    struct macho_export initializer;
    uint64_t start = span_start();
    if (image_find_export(image, "initializer", strlen("initializer"), &initializer))
        call_initializer(image, initializer.value);
    span_end(PHASE_INITIALIZE, start, image);
}

static void initialize_from(struct image *root, void (*initialize)(struct image *)) {
    if (!in_initializer_order(root, initialize))
        halt("out of memory");
}

void run_initializers(const image_list *activated, struct image *const *roots, size_t root_count) {
    for (size_t i = 0; i < activated->count; i++)
        if (activated->items[i]->source == IMAGE_BUILT_IN)
            initialize_from(activated->items[i], initialize_built_in);
    for (size_t i = 0; i < root_count; i++)
        initialize_from(roots[i], initialize_image);
    // A delay-init library may have been activated by a bind that no link of these roots leads to.
    for (size_t i = 0; i < activated->count; i++)
        initialize_from(activated->items[i], initialize_image);
}
