#include "loader/context.h"
#include "loader/search.h"
#include "loader/support/paths.h"
#include "loader/support/report.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>

struct version {
    char *install_name, *path;
    uint32_t current;
};

static LIST(struct version) overrides;

static struct version *override_for(const char *install_name) {
    for (size_t i = 0; i < overrides.count; i++)
        if (strcmp(overrides.items[i].install_name, install_name) == 0)
            return &overrides.items[i];
    return nullptr;
}

const char *versioned_override(const char *install_name) {
    const struct version *override = override_for(install_name);
    return override ? override->path : nullptr;
}

// False if the file is not a library for this process.
static bool read_version(const char *path, char install_name[static PATH_MAX], uint32_t *current) {
    struct image_file file;
    struct macho_error error;
    if (image_file_open(&file, path))
        return false;
    bool is_library =
        image_file_identify(&file, &error) && image_file_parse(&file, &error) &&
        file.macho.install_name &&
        path_join(install_name, whole(macho_string(&file.macho, file.macho.install_name)), "", "");
    *current = is_library ? file.macho.current_version : 0;
    image_file_close(&file);
    return is_library;
}

static bool consider(const char *path) {
    char install_name[PATH_MAX], usual_name[PATH_MAX], absolute[PATH_MAX];
    uint32_t current, usual;
    if (!read_version(path, install_name, &current) || !path_make_absolute(absolute, path) ||
        (install_name[0] != '@' && read_version(install_name, usual_name, &usual) &&
         usual >= current))
        return true;
    struct version *best = override_for(install_name);
    if (best && best->current >= current)
        return true;
    if (!best) {
        struct version added = {loader_copy_string(install_name)};
        if (!added.install_name || !LIST_PUSH(&overrides, added))
            return false;
        best = &overrides.items[overrides.count - 1];
    }
    loader_free(best->path);
    best->current = current;
    return (best->path = loader_copy_string(absolute));
}

static bool consider_entry(const char *directory, const char *name, bool frameworks) {
    char path[PATH_MAX];
    const char *extension = strrchr(name, '.');
    if (!frameworks)
        return !path_join(path, whole(directory), "/", name) || consider(path);
    if (!extension || strcmp(extension, ".framework") != 0)
        return true;
    int length =
        snprintf(path, sizeof path, "%s/%s/%.*s", directory, name, (int)(extension - name), name);
    return length >= PATH_MAX || consider(path);
}

// Passing over a file that could not be opened would pick the wrong version.
static bool lacked_nothing(const char *directory) {
    return !is_shortage(errno) || fail("cannot scan %s: %s", directory, strerror(errno));
}

LARGE_FRAME static bool scan(const char *list, bool frameworks) {
    bool scanned = true;
    char directory[PATH_MAX];
    FOR_EACH_ITEM (item, list) {
        errno = 0;
        DIR *entries = path_join(directory, item, "", "") ? opendir(directory) : nullptr;
        scanned = scanned && lacked_nothing(directory);
        if (!entries)
            continue;
        for (const struct dirent *entry; scanned && (entry = readdir(entries));)
            scanned =
                consider_entry(directory, entry->d_name, frameworks) && lacked_nothing(directory);
        closedir(entries);
    }
    return scanned;
}

bool scan_versioned_paths() {
    if (!settings.versioned_library_path && !settings.versioned_framework_path)
        return true;
    return scan(settings.versioned_library_path, false) &&
           scan(settings.versioned_framework_path, true);
}

void forget_versioned_paths() {
    for (; overrides.count; overrides.count--) {
        loader_free(overrides.items[overrides.count - 1].install_name);
        loader_free(overrides.items[overrides.count - 1].path);
    }
}
