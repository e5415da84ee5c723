#include "loader/candidate.h"

#include "exports/index.h"
#include "loader/built_in.h"
#include "loader/context.h"
#include "loader/shared_cache.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"
#include "loader/system_libraries.h"

#include <errno.h>
#include <stdio.h>

static char tried[1 << 14];

bool reject_candidate(struct search *search, const char *path, const char *reason) {
    const char *parts[] = {search->tried_length ? ", '" : "'", path, "' (", reason, ")"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        size_t length = strnlen(parts[i], sizeof tried - 1 - search->tried_length);
        memcpy(tried + search->tried_length, parts[i], length);
        search->tried_length += length;
    }
    return false;
}

const char *rejected_candidates(const struct search *search) {
    tried[search->tried_length] = '\0';
    return tried;
}

// When the file is not at fault, a later candidate would be the wrong answer, and so would doing
// without a weak library.
static bool reject_or_give_up(struct search *search, const char *path, const char *reason,
                              bool give_up) {
    reject_candidate(search, path, reason);
    if (give_up)
        fail("tried: %s", rejected_candidates(search));
    return search->gave_up = give_up;
}

static bool accept(struct search *search, struct image *image, const char *how) {
    search->found = image;
    search->gave_up = !image;
    if (image)
        TRACE(TRACE_SEARCHING, "  found: %s: \"%s\"", how, image->path);
    return true;
}

static bool suits_platform(const struct macho *macho) {
    uint32_t accepted = 1U << context.platform;
    if (context.platform == PLATFORM_MACCATALYST)
        accepted |= 1U << PLATFORM_MACOS;
    return (macho->platforms ? macho->platforms : 1U << PLATFORM_MACOS) & accepted;
}

static bool check_suitable(const struct request *request, const struct macho *macho,
                           const char *path, struct macho_error *error) {
    uint32_t type = macho->header->filetype;
    if (type == MH_DYLINKER)
        return macho_fail(error, "unloadable mach-o file type %u '%s'", type, path);
    if (type != MH_DYLIB && request->kind != FOR_DLOPEN)
        return macho_fail(error, "cannot link against %s '%s'",
                          type == MH_BUNDLE ? "bundle" : "a main executable", path);
    if (type == MH_EXECUTE && !(macho->header->flags & MH_PIE))
        return macho_fail(error, "cannot dlopen a main executable that is not PIE");
    if (!suits_platform(macho))
        return macho_fail(
            error, "mach-o file (%s), but incompatible platform (have '%s', need '%s')", path,
            macho_platform_name(macho->platform.id), macho_platform_name(context.platform));
    return macho_check_policy(macho, error);
}

// Tries what needs only the file's identity: the loaded images, and the cache.
static bool try_known_file(struct search *search, const struct image_file *file) {
    struct image *image = image_of_file(file->identity);
    if (image)
        return accept(search, image, "already-loaded-by-inode-mtime");
    if (search->request->only_loaded)
        return false;
    struct macho_error error;
    struct cached_copy copy;
    find_cached_file(file, &copy);
    return copy.record && check_suitable(search->request, &copy.macho, file->real_path, &error) &&
           accept(search, image_add_cached(&copy, file->real_path), "dylib-from-cache");
}

static bool try_new_file(struct search *search, const char *path, struct image_file *file) {
    struct macho_error error;
    errno = 0;
    if (!image_file_identify(file, &error) || !image_file_parse(file, &error) ||
        !check_suitable(search->request, &file->macho, file->real_path, &error))
        return reject_or_give_up(search, path, error.text, is_shortage(errno));
    struct image *image = image_add_file(file);
    if (!image)
        return reject_or_give_up(search, path, failure_text(),
                                 is_shortage(errno) || images.count == MAX_IMAGES);
    return accept(search, image, "dylib-from-disk");
}

static bool reject_unopened(struct search *search, const char *path, int error) {
    if (error == ENOENT || error == ENOTDIR)
        return reject_candidate(search, path,
                                is_system_path(path) ? "no such file, not in dyld cache"
                                                     : "no such file");
    char reason[96];
    snprintf(reason, sizeof reason, "errno=%d, %s", error, strerror(error));
    return reject_or_give_up(search, path, error == EISDIR ? "not a file" : reason,
                             is_shortage(error));
}

LARGE_FRAME static bool try_file(struct search *search, const char *path) {
    struct image_file file;
    bool peeked = user_cache_is_in_use() && image_file_peek(&file, path);
    if (peeked && try_known_file(search, &file))
        return true;
    int error = image_file_open(&file, path);
    if (error)
        return reject_unopened(search, path, error);
    bool finished = (!peeked && try_known_file(search, &file)) ||
                    (!search->request->only_loaded && try_new_file(search, path, &file));
    image_file_close(&file);
    return finished;
}

static bool try_system_library(struct search *search, const char *install_name) {
    if (search->request->only_loaded)
        return false;
    int number = export_find_library(install_name);
    if (number != EXPORT_NONE)
        return accept(search, image_add_built_in(install_name, number), "built-in");
    if (is_upstream_library(install_name)) {
        struct cached_copy copy;
        find_cached_system_library(install_name, &copy);
        if (copy.record)
            return accept(search, image_add_cached(&copy, install_name), "dylib-from-cache");
        search->met_upstream = true;
    } else if (!search->lacking[0] && macos_ships(install_name)) {
        strcpy(search->lacking, install_name);
    }
    return false;
}

bool try_candidate(struct search *search, const char *path, const char *why) {
    TRACE(TRACE_SEARCHING, "  possible path(%s): \"%s\"", why, path);
    if (path[0] == '@')
        return false;
    if (path[0] != '/' && context.restricted)
        return reject_candidate(search, path, "relative path not allowed in hardened program");

    const char *install_name = system_install_name(path);
    struct image *image = image_named(install_name);
    if (image && image->source != IMAGE_LACKING)
        return accept(search, image, "already-loaded-by-path");
    return (is_system_path(path) && try_system_library(search, install_name)) ||
           try_file(search, path);
}
