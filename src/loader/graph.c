#include "loader/graph.h"

#include "loader/context.h"
#include "loader/scope.h"
#include "loader/search.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "loader/timing.h"
#include "loader/walk.h"
#include "macho/commands.h"

void (*on_missing_library)(const struct image *client, const char *name);

static bool check_platform(uint32_t platform) {
    if (platform_is_simulator(platform))
        return settings.root_path || fail("DYLD_ROOT_PATH not set for simulator program");
    return platform == PLATFORM_MACOS || platform == PLATFORM_MACCATALYST ||
           fail("built for %s, not for macOS", macho_platform_name(platform));
}

bool check_program(const struct macho *macho) {
    const struct mach_header *header = macho->header;
    if (header->filetype != MH_EXECUTE)
        return fail("it is a %s, not a program", header->filetype == MH_DYLIB ? "library"
                                                 : header->filetype == MH_BUNDLE
                                                     ? "bundle"
                                                     : "dynamic linker");
    struct macho_error error;
    if (!macho_check_policy(macho, &error))
        return fail("%s", error.text);
    if (macho_is_static(macho) && macho->entry_kind == ENTRY_MAIN)
        return fail("malformed mach-o file: LC_MAIN without LC_LOAD_DYLINKER");
    if (header->cputype == CPU_TYPE_ARM64) {
        if (!(header->flags & MH_PIE) || macho_is_static(macho))
            return fail("an arm64 program must be position independent and dynamically linked");
        if (macho->entry_kind != ENTRY_MAIN)
            return fail("main executable is missing LC_MAIN");
    }
    return check_platform(macho->platform.id);
}

bool load_program(const struct image_file *file) {
    if (!check_program(&file->macho))
        return false;
    context.platform = file->macho.platform.id;
    uint64_t start = span_start();
    context.program = image_add_file(file);
    span_end(PHASE_MAP, start, context.program);
    return context.program;
}

size_t program_position() {
    size_t position = 0;
    while (images.items[position] != context.program)
        position++;
    return position;
}

static struct image *find_timed(struct request *request) {
    size_t count = images.count;
    uint64_t start = span_start();
    struct image *image = find_image(request);
    span_end(PHASE_MAP, start, images.count > count ? image : nullptr);
    return image;
}

LARGE_FRAME static bool insert_libraries() {
    char name[PATH_MAX];
    FOR_EACH_ITEM (item, settings.insert_libraries) {
        struct request request = {name, FOR_INSERTION};
        if (!path_join(name, item, "", ""))
            return fail("the path of an inserted dylib is longer than %d bytes", PATH_MAX - 1);
        if (item.length && !find_timed(&request))
            return fail_prefix("terminating because inserted dylib '%s' could not be loaded: ",
                               name);
    }
    memmove(images.items, images.items + 1, (images.count - 1) * sizeof *images.items);
    images.items[images.count - 1] = context.program;
    return true;
}

bool load_inserted_libraries() { return !settings.insert_libraries || insert_libraries(); }

bool fail_referenced_from(const struct image *image) {
    fail_append("\n  Referenced from: %s %s", image_uuid(image).text, image->path);
    struct macho_platform platform = image->macho.platform;
    if (platform.id == PLATFORM_MACOS && platform.min_os > SYSTEM_VERSION)
        fail_append(" (built for macOS %u.%u which is newer than running OS)",
                    platform.min_os >> 16, platform.min_os >> 8 & 0xff);
    return false;
}

static bool fail_library(const struct image *client, const char *name) {
    char *reason = loader_copy_string(failure_text());
    fail("Library not loaded: %s", name);
    fail_referenced_from(client);
    fail_append("\n  Reason: %s", reason ? reason : "out of memory");
    loader_free(reason);
    if (on_missing_library)
        on_missing_library(client, name);
    return on_missing_library;
}

// Prints the chain of links that first led to the library that DYLD_PRINT_LINKS_WITH names.
static void trace_chain(const struct image *client, struct link link) {
    fail("%s", "");
    for (const struct requester *at = &client->requester;; at = at->previous) {
        fail_prefix(" -%s%s%s%s-> %s", link.kind & LINK_REEXPORT ? "r" : "",
                    link.kind & LINK_WEAK ? "w" : "", link.kind & LINK_UPWARD ? "u" : "",
                    link.kind & LINK_DELAY_INIT ? "d" : "", image_leaf(link.image));
        link = (struct link){(struct image *)at->image, at->link_kind};
        if (at->is_root)
            break;
    }
    log_line("%s: %s%s",
             link.image == context.program ? "main"
             : context.launch_image_count  ? "dlopen"
                                           : "insert",
             image_leaf(link.image), failure_text());
}

static bool load_link(struct image *client, const char *name, unsigned kind) {
    struct request request = {name, FOR_LOAD_COMMAND, &client->requester};
    struct link link = {find_timed(&request), kind};
    client->links[client->link_count++] = link;
    client->reexports |= (kind & LINK_REEXPORT) != 0;
    if (!link.image)
        return (kind & LINK_WEAK && !request.gave_up) || fail_library(client, name);
    if (settings.links_with && strcmp(settings.links_with, image_leaf(link.image)) == 0)
        trace_chain(client, link);
    return true;
}

static bool load_direct_dependents(struct image *image) {
    if (!(image->links = loader_allocate((image->macho.library_count + 1) * sizeof *image->links)))
        return false;
    if (!image->macho.library_count && image_is_mapped(image))
        return load_link(image, LIBSYSTEM_PATH, 0);
    for (struct macho_library library = {}; macho_next_library(image->macho.header, &library);)
        if (!load_link(image, library.name, library.kind))
            return false;
    return true;
}

struct load_walk {
    struct walker walker;
    const struct requester *outer;
};

// An image loads all its direct dependents, and only then recurses into each.
static enum step enter_unloaded(struct walker *self, struct link link, struct image *from) {
    struct image *image = link.image;
    if (image->links)
        return STEP_OVER;
    image->requester = (struct requester){
        image, from ? &from->requester : ((struct load_walk *)self)->outer, link.kind, !from};
    return load_direct_dependents(image) ? STEP_INTO : STEP_STOP;
}

bool load_dependents(struct image *root, const struct requester *outer) {
    struct load_walk walk = {{enter_unloaded}, outer};
    return walk_images(&walk.walker, root);
}

bool load_launch_dependents() {
    bool loaded = load_dependents(context.program, nullptr);
    for (size_t i = 0; loaded && images.items[i] != context.program; i++)
        loaded = load_dependents(images.items[i], &context.program->requester);
    image_file_stop_peeking();
    return loaded;
}

static bool is_listed(const struct image *image) { return image->listed; }

bool activate_images(struct image *const *roots, size_t count, image_list *activated) {
    uint64_t mark = new_mark();
    for (size_t i = 0; i < count; i++)
        if (!mark_needed(roots[i], mark, LINK_DELAY_INIT, is_listed))
            return false;
    size_t first = activated->count;
    for (size_t i = 0; i < images.count; i++)
        if (images.items[i]->mark == mark && !LIST_PUSH(activated, images.items[i]))
            return false;
    for (size_t i = first; i < activated->count; i++)
        activated->items[i]->listed = true;
    return true;
}

bool activate_launch_images(image_list *activated) {
    image_list roots = {};
    size_t last_root = program_position();
    bool collected = true;
    for (size_t i = 0; collected && i < images.count; i++) {
        struct image *image = images.items[i];
        image->from_launch = true;
        collected = (i > last_root && !image->interposes) || LIST_PUSH(&roots, image);
    }
    bool done = collected && activate_images(roots.items, roots.count, activated);
    loader_free(roots.items);
    return done;
}
