#include "exports/index.h"
#include "loader/built_in.h"
#include "loader/candidate.h"
#include "loader/context.h"
#include "loader/shared_cache.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"
#include "macho/commands.h"

#include <stdio.h>
#include <unistd.h>

// Every try_ function returns whether the search is over.

// Libraries, directories and suffixes multiply, so limits on each alone would not do.
static bool is_out_of_tries(struct search *search) {
    enum { MAX_PATHS_TRIED = 1 << 21 };
    if (++context.work.paths_tried <= MAX_PATHS_TRIED)
        return false;
    fail("more than %d paths were tried in search of libraries", MAX_PATHS_TRIED);
    return search->gave_up = true;
}

static bool is_irreplaceable(const char *path) {
    const char *install_name = system_install_name(path);
    return strcmp(install_name, LIBSYSTEM_PATH) == 0 || strcmp(install_name, LIBOBJC_PATH) == 0;
}

// The suffix goes before the leaf's last dot, or at the end.
static bool add_suffix(char result[static PATH_MAX], const char *path, struct piece suffix) {
    const char *dot = strrchr(path_leaf(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    return snprintf(result, PATH_MAX, "%.*s%.*s%s", stem, path, (int)suffix.length, suffix.text,
                    path + stem) < PATH_MAX;
}

static bool try_path(struct search *search, const char *path, const char *why) {
    char variant[PATH_MAX];
    if ((settings.root_path || settings.image_suffix) && !is_irreplaceable(path)) {
        FOR_EACH_ITEM (root, path[0] == '/' ? settings.root_path : nullptr)
            if (path_join(variant, root, "/", path + 1) &&
                try_candidate(search, variant, "DYLD_ROOT_PATH"))
                return true;
        FOR_EACH_ITEM (suffix, settings.root_path ? nullptr : settings.image_suffix)
            if (is_out_of_tries(search) || (add_suffix(variant, path, suffix) &&
                                            try_candidate(search, variant, "DYLD_IMAGE_SUFFIX")))
                return true;
    }
    return try_candidate(search, path, why);
}

static bool try_directories(struct search *search, const char *list, const char *name,
                            const char *why) {
    char path[PATH_MAX];
    FOR_EACH_ITEM (directory, list)
        if (is_out_of_tries(search) ||
            (path_join(path, directory, "/", name) && try_path(search, path, why)))
            return true;
    return false;
}

// What follows `prefix` in a path that is just that, or goes on with a slash; else null.
static const char *after_prefix(const char *path, const char *prefix) {
    if (!starts_with(path, prefix))
        return nullptr;
    const char *rest = path + strlen(prefix);
    return *rest == '/' || *rest == '\0' ? rest : nullptr;
}

bool expand_prefix(char result[static PATH_MAX], const char *path, const struct image *loader,
                   bool in_run_path) {
    const char *rest = after_prefix(path, "@executable_path");
    if (rest)
        return !context.restricted &&
               path_join(result, path_directory(context.program->path), "", rest);
    if (!(rest = after_prefix(path, "@loader_path")) || !loader ||
        (context.restricted && in_run_path && loader == context.program))
        return false;
    return path_join(result, path_directory(loader->path), "", rest);
}

static bool try_run_path(struct search *search, const struct image *holder, const char *run_path,
                         const char *name) {
    char path[PATH_MAX];
    if (run_path[0] == '@') {
        if (!expand_prefix(path, run_path, holder, true))
            return context.restricted &&
                   reject_candidate(search, run_path,
                                    "security policy does not allow @ path expansion");
        run_path = path;
    }
    if (!path_join(path, whole(run_path), "/", name))
        return false;
    bool over = try_path(search, path, "@path expansion");
    TRACE_PLAIN(TRACE_RPATHS, "RPATH %s %s to: %s",
                search->found ? "successful expansion of" : "failed expanding    ",
                search->request->name, path);
    return over;
}

static bool try_run_paths(struct search *search, const char *name) {
    for (const struct requester *at = search->request->requester; at; at = at->previous) {
        if (!at->image->macho.run_path_count)
            continue;
        FOR_EACH_COMMAND (string_command, command, at->image->macho.header, LC_RPATH)
            if (is_out_of_tries(search) ||
                try_run_path(search, at->image, command_string(command), name))
                return true;
    }
    return false;
}

static bool sdk_is_before(const struct image *image, int year) {
    return macho_release_date(image->macho.platform.id, image->macho.platform.sdk) <
           RELEASE_DATE(year, 9);
}

// Older frameworks may count @loader_path from the symlink at their top, not from Versions/X.
static bool try_from_framework_top(struct search *search, const struct image *loader,
                                   const char *name) {
    const char *rest = after_prefix(name, "@loader_path");
    const char *framework = path_framework_part(loader->path);
    const char *versions = framework ? strstr(framework, "/Versions/") : nullptr;
    char path[PATH_MAX];
    return rest && versions && sdk_is_before(loader, 2022) &&
           path_join(path, (struct piece){loader->path, (size_t)(versions - loader->path)}, "",
                     rest) &&
           try_path(search, path, "@path expansion");
}

static bool try_name_itself(struct search *search, const char *name) {
    const struct request *request = search->request;
    const struct image *loader = request->requester ? request->requester->image : nullptr;
    char path[PATH_MAX];
    if (starts_with(name, "@rpath/"))
        return try_run_paths(search, name + strlen("@rpath/"));
    if (name[0] == '@') {
        if (!expand_prefix(path, name, loader, false))
            return reject_candidate(search, name,
                                    context.restricted
                                        ? "security policy does not allow @ path expansion"
                                        : "no such file");
        return try_path(search, path, "@path expansion") ||
               (loader && try_from_framework_top(search, loader, name));
    }
    if (name[0] != '/' && request->kind == FOR_DLOPEN &&
        (try_run_paths(search, name) ||
         try_directories(search, "/usr/lib", name, "leaf name using /usr/lib")))
        return true;
    return try_path(search, name, "original path");
}

static const char *default_fallbacks(const struct request *request, bool framework) {
    if (!sdk_is_before(request->requester ? request->requester->image : context.program, 2023))
        return nullptr;
    if (framework)
        return context.restricted ? "/System/Library/Frameworks"
                                  : "/Library/Frameworks:/System/Library/Frameworks";
    return context.restricted ? "/usr/lib" : "/usr/local/lib:/usr/lib";
}

static bool try_fallbacks(struct search *search, const char *name, const char *framework) {
    const char *list =
        framework ? settings.fallback_framework_path : settings.fallback_library_path;
    if (!framework && search->request->kind == FOR_DLOPEN && strchr(name, '/'))
        return false;
    return try_directories(search, list ? list : default_fallbacks(search->request, framework),
                           framework ? framework : path_leaf(name),
                           list ? "DYLD_FALLBACK_PATH" : "default fallback");
}

LARGE_FRAME static bool try_by_the_rules(struct search *search, const char *name) {
    const char *framework = path_framework_part(name);
    if (framework
            ? try_directories(search, settings.framework_path, framework, "DYLD_FRAMEWORK_PATH")
            : try_directories(search, settings.library_path, path_leaf(name), "DYLD_LIBRARY_PATH"))
        return true;
    const char *override = versioned_override(name);
    if (override)
        return try_candidate(search, override, "DYLD_VERSIONED_PATH");
    return try_name_itself(search, name) || try_fallbacks(search, name, framework);
}

static bool try_everywhere(struct search *search, const char *name) {
    return is_irreplaceable(name) ? try_candidate(search, name, "original path")
                                  : try_by_the_rules(search, name);
}

// A symlink may lead to a system library, which has no file for realpath to find.
LARGE_FRAME static bool try_through_symlinks(struct search *search, const char *name) {
    enum { MAX_SYMLINKS = 32 };
    char path[PATH_MAX], target[PATH_MAX];
    if (name[0] == '@' || !strchr(name, '/') || (name[0] != '/' && context.restricted) ||
        !path_make_absolute(path, name))
        return false;
    ssize_t length;
    for (int i = 0; i < MAX_SYMLINKS && (length = readlink(path, target, PATH_MAX - 1)) > 0; i++) {
        target[length] = '\0';
        if (!path_join(path, target[0] == '/' ? whole("") : path_directory(path),
                       target[0] == '/' ? "" : "/", target))
            return false;
    }
    path_simplify(path);
    return strcmp(path, name) != 0 && is_system_path(path) && try_everywhere(search, path);
}

static struct image *loaded_under_this_name(const struct request *request) {
    char path[sizeof "@rpath/" + NAME_MAX];
    const char *name = request->name;
    if (request->kind == FOR_DLOPEN && !strchr(name, '/'))
        return strlen(name) <= NAME_MAX ? image_named(strcat(strcpy(path, "@rpath/"), name))
                                        : nullptr;
    bool reusable = starts_with(name, "@rpath/") || (name[0] == '/' && request->kind != FOR_DLOPEN);
    return reusable ? image_named(name) : nullptr;
}

static bool has_run_paths(const struct request *request) {
    const struct requester *at = request->requester;
    while (at && !at->image->macho.run_path_count)
        at = at->previous;
    return at;
}

static struct image *explain_failure(const struct search *search) {
    TRACE(TRACE_SEARCHING, "  not found: \"%s\"", search->request->name);
    if (starts_with(search->request->name, "@rpath/") && !has_run_paths(search->request))
        fail("no LC_RPATH's found%s%s", search->tried_length ? ", tried: " : "",
             rejected_candidates(search));
    else
        fail("tried: %s", rejected_candidates(search));
    if (search->met_upstream)
        fail_append(
            "\n  mydyld keeps this library in lib/mydyld/dyld_shared_cache_*, beside its own "
            "executable or one folder up, but %s. Run tools/build in mydyld's source tree, or "
            "install the whole mydyld package.",
            system_library_cache(nullptr)->cache.header
                ? "that lacks it"
                : system_library_cache(nullptr)->why_not.text);
    return nullptr;
}

struct image *find_image(struct request *request) {
    TRACE(TRACE_SEARCHING, "find path \"%s\"", request->name);
    if (strnlen(request->name, PATH_MAX) == PATH_MAX) {
        fail("the path is longer than %d bytes", PATH_MAX - 1);
        return nullptr;
    }
    struct image *image = loaded_under_this_name(request);
    if (image) {
        TRACE(TRACE_SEARCHING, "  found: already-loaded-by-path: \"%s\"", image->path);
        return image;
    }

    char lacking[LONGEST_SYSTEM_PATH + 1];
    lacking[0] = '\0';
    struct search search = {request, .lacking = lacking};
    if (try_everywhere(&search, request->name) || try_through_symlinks(&search, request->name)) {
        request->gave_up = search.gave_up;
        return search.found;
    }
    // A program may link a system library that we lack, and fail only if it uses it.
    if (search.lacking[0] && request->kind == FOR_LOAD_COMMAND) {
        TRACE(TRACE_SEARCHING, "  found: not-provided-by-mydyld: \"%s\"", search.lacking);
        image = image_named(search.lacking);
        return image ? image : image_add_built_in(search.lacking, EXPORT_NONE);
    }
    request->gave_up = search.met_upstream;
    return explain_failure(&search);
}
