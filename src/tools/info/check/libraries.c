// Whether each library would be found on a Mac, which has none of this machine's folders.
#include "loader/search.h"
#include "loader/support/paths.h"
#include "loader/system_libraries.h"
#include "loader/walk.h"
#include "tools/info/check/findings.h"
#include "tools/info/check/sdk.h"
#include "tools/info/links.h"
#include "tools/info/text.h"

#include <unistd.h>

static const char ship_it[] =
    "put the library where one of those paths leads, or add a run path to it with "
    "-Wl,-rpath,@executable_path/DIR; if it was found and refused, mend what the reason names";
static const char name_by_run_path[] =
    "link the library with -install_name @rpath/NAME, and its user with "
    "-Wl,-rpath,@loader_path/DIR";
static const char use_relative_run_path[] =
    "give the run path from the file itself, as in -Wl,-rpath,@loader_path/DIR";

static const struct finding not_in_mydyld = {
    SEVERITY_MYDYLD, "library-not-in-mydyld",
    "install the whole of mydyld, with its shared cache, or put a copy in DYLD_LIBRARY_PATH"};
static const struct finding not_in_sdk = {
    SEVERITY_WARNING, "library-not-in-sdk",
    "link the version that the SDK has, or ship the library with the program"};
static const struct finding needs_newer = {
    SEVERITY_WARNING, "library-needs-newer-macos",
    "build the library with the program's -mmacos-version-min, or raise the program's"};
static const struct finding writable_code = {SEVERITY_WARNING, "protection",
                                             "link without -segprot, and make code with MAP_JIT"};

// Without the program, its folder and its run paths are unknown.
static bool depends_on_program(const char *name) {
    return !checking_a_program() &&
           (starts_with(name, "@rpath/") || starts_with(name, "@executable_path/"));
}

static void check_missing(const struct missing_library *missing) {
    const char *name = missing->name;
    if (is_upstream_library(system_install_name(name)) || (is_system_path(name) && sdk_has(name)))
        report(missing->client, not_in_mydyld, "macOS has %s, and this mydyld does not", name);
    else
        report(missing->client,
               (struct finding){depends_on_program(name) ? SEVERITY_WARNING : SEVERITY_ERROR,
                                "missing-library", ship_it},
               "library not loaded: %s: %s", name, missing->reason);
}

// Where software is installed on a Mac too.
static bool is_install_location(const char *path) {
    static const char *const folders[] = {"/usr/local/", "/opt/homebrew/", "/opt/local/",
                                          "/opt/X11/",   "/Library/",      "/Applications/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (starts_with(path, folders[i]))
            return true;
    return settings.root_path && is_system_path(path);
}

static bool is_build_path(const char *path) { return path[0] == '/' && !is_install_location(path); }

// Of the run paths that lead to the library, one that would do so on any machine, else any.
static const char *best_run_path(const struct image *client, const char *name) {
    const char *best = nullptr;
    char folder[PATH_MAX], path[PATH_MAX];
    for (const struct requester *at = &client->requester; at; at = at->previous) {
        if (!at->image->macho.run_path_count)
            continue;
        FOR_EACH_COMMAND (string_command, command, at->image->macho.header, LC_RPATH) {
            const char *run_path = command_string(command);
            bool is_relative = expand_prefix(folder, run_path, at->image, true);
            if (!path_join(path, whole(is_relative ? folder : run_path), "/", name) ||
                access(path, F_OK))
                continue;
            if (is_relative)
                return run_path;
            best = best && !is_build_path(best) ? best : run_path;
        }
    }
    return best;
}

static void check_location(const struct image *client, const struct named_link *link) {
    const char *name = link->library.name, *path = name, *fix = name_by_run_path;
    if (starts_with(name, "@rpath/")) {
        path = best_run_path(client, name + strlen("@rpath/"));
        fix = use_relative_run_path;
    }
    if (!path || path[0] == '@' || macos_ships(path) || is_upstream_library(path) || sdk_has(path))
        return;
    bool is_fatal = is_build_path(path) && !(link->link.kind & LINK_WEAK);
    struct finding finding = {is_fatal ? SEVERITY_ERROR : SEVERITY_WARNING, "build-path", fix};
    if (path[0] != '/')
        report(client, finding, "%s is found through %s, so only from this working directory",
               path_leaf(name), path);
    else
        report(client, finding, "%s is found through %s, %s", path_leaf(name), path,
               is_build_path(path) ? "a path into this machine"
                                   : "where each Mac will need to have it installed");
}

static void check_least_version(const struct image *image) {
    struct macho_platform own = image->macho.platform, program = context.program->macho.platform;
    // No arm64 Mac is older than macOS 11.
    if (context.processor.type == CPU_TYPE_ARM64 && program.min_os < MACHO_VERSION(11, 0))
        program.min_os = MACHO_VERSION(11, 0);
    if (own.id == program.id && program.min_os && own.min_os > program.min_os)
        report(image, needs_newer, "it needs %s %s, and %s declares %s",
               macho_platform_name(own.id), version_text(own.min_os).text,
               image_leaf(context.program), version_text(program.min_os).text);
}

// mydyld takes any version of a system library's name to be one that macOS ships.
static void check_system_links(const struct image *image) {
    FOR_EACH_LINK (link, image)
        if (link.link.image && link.link.image->is_system && !(link.link.kind & LINK_WEAK) &&
            sdk_is_whole() && !sdk_has(link.library.name) && link.library.name[0] == '/')
            report(image, not_in_sdk, "the SDK has no %s", link.library.name);
}

static void check_protections(const struct image *image) {
    const uint32_t both = VM_PROT_WRITE | VM_PROT_EXECUTE;
    FOR_EACH_SEGMENT (segment, &image->macho)
        if (context.processor.type == CPU_TYPE_ARM64 && (segment->initprot & both) == both)
            report(image, writable_code,
                   "segment %.16s is writable and executable, which arm64 Macs do not allow",
                   segment->segname);
}

struct location_walk {
    struct walker walker;
    uint64_t linked, entered;
};

// This goes in the order of loading, since only the first link to a library has to find it.
static enum step enter_file(struct walker *self, struct link link, struct image *) {
    const struct location_walk *walk = (struct location_walk *)self;
    if (link.image->source != IMAGE_FILE || link.image->mark == walk->entered)
        return STEP_OVER;
    link.image->mark = walk->entered;
    check_least_version(link.image);
    check_system_links(link.image);
    check_protections(link.image);
    FOR_EACH_LINK (next, link.image) {
        struct image *library = next.link.image;
        if (!library || library->source != IMAGE_FILE || library->mark >= walk->linked)
            continue;
        library->mark = walk->linked;
        check_location(link.image, &next);
    }
    return STEP_INTO;
}

void check_libraries() {
    for (size_t i = 0; i < missing_libraries.count; i++)
        check_missing(&missing_libraries.items[i]);
    struct location_walk walk = {{enter_file}, new_mark()};
    walk.entered = new_mark();
    must(walk_images(&walk.walker, context.program));
}
