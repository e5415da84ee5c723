// Finds the file that a PROGRAM argument means.
#include "boot/launch.h"
#include "loader/support/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char located[PATH_MAX];

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Reads CFBundleExecutable from an XML Info.plist.
static bool declared_executable(const char *bundle, char name[static NAME_MAX + 1]) {
    char path[PATH_MAX], *text = nullptr;
    size_t size;
    FILE *list =
        path_join(path, whole(bundle), "/", "Contents/Info.plist") ? fopen(path, "re") : nullptr;
    if (!list)
        return false;
    const char *key = getdelim(&text, &size, '\0', list) > 0
                          ? strstr(text, "<key>CFBundleExecutable</key>")
                          : nullptr;
    bool declared = key && sscanf(key, "<key>CFBundleExecutable</key> <string>%255[^<]", name) == 1;
    free(text);
    fclose(list);
    return declared;
}

static bool try_in_bundle(const char *bundle, struct piece name) {
    return snprintf(located, sizeof located, "%s/Contents/MacOS/%.*s", bundle, (int)name.length,
                    name.text) < PATH_MAX &&
           is_file(located);
}

LARGE_FRAME static bool find_in_bundle(struct piece path) {
    char bundle[PATH_MAX], name[NAME_MAX + 1];
    if (!path_join(bundle, path, "", ""))
        return false;
    const char *leaf = path_leaf(bundle);
    return (declared_executable(bundle, name) && try_in_bundle(bundle, whole(name))) ||
           try_in_bundle(bundle, (struct piece){leaf, strlen(leaf) - 4});
}

// A Linux program of the same name may come earlier in PATH.
LARGE_FRAME static bool is_macho(const char *path) {
    struct image_file file;
    struct macho_error error;
    if (image_file_open(&file, path))
        return false;
    bool identified = image_file_identify(&file, &error);
    image_file_close(&file);
    return identified;
}

static bool find_in_path(const char *name, bool (*wanted)(const char *)) {
    FOR_EACH_ITEM (directory, getenv("PATH"))
        if (directory.length && path_join(located, directory, "/", name) && wanted(located))
            return true;
    return false;
}

const char *locate_program(const char *name) {
    struct piece trimmed = whole(name);
    while (trimmed.length && name[trimmed.length - 1] == '/')
        trimmed.length--;
    if (trimmed.length >= 4 && starts_with(name + trimmed.length - 4, ".app") &&
        find_in_bundle(trimmed))
        return located;
    if (strchr(name, '/') || is_file(name))
        return name;
    return find_in_path(name, is_macho) || find_in_path(name, is_file) ? located : name;
}
