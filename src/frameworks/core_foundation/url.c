// URLs of files. Each is a path, which may be relative to the folder that was current when it was
// made.
#include "frameworks/core_foundation/error.h"
#include "frameworks/core_foundation/paths.h"
#include "frameworks/core_foundation/string.h"
#include "system/core/errors.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POSIX_PATH_STYLE = 0, COCOA_NO_SUCH_FILE = 260, COCOA_NO_PERMISSION = 257 };

struct cf_url {
    struct cf_object object;
    char *absolute; // ends in a slash only if it is the root
    char *path;     // as it was given, likewise
    bool is_directory;
    struct cf_string *string;
};

// Applies the . and .. of a relative path to its base.
static char *resolve(const char *path) {
    char *resolved = *path == '/' ? strdup(path) : getcwd(nullptr, 0);
    while (resolved && *path && *path != '/') {
        char *name = cf_copy_text(path, strcspn(path, "/")), *folder = resolved;
        path += strlen(name);
        path += strspn(path, "/");
        char *last_slash = strrchr(resolved, '/');
        if (strcmp(name, "..") == 0) {
            last_slash[last_slash == resolved] = '\0';
        } else if (strcmp(name, ".") != 0) {
            resolved = path_in_folder(folder, name);
            free(folder);
        }
        free(name);
    }
    return resolved;
}

static struct cf_string *spell(const char *path, bool is_directory) {
    struct cf_string *string = darwin_CFStringCreateMutable(nullptr, 0);
    cf_string_printf(string, "%s", *path == '/' ? "file://" : "");
    for (const uint8_t *byte = (const uint8_t *)path; *byte; byte++)
        if (isalnum(*byte) || strchr("!$&'()*+,-./:=@_~", *byte))
            cf_append_character(string, *byte);
        else
            cf_string_printf(string, "%%%02X", *byte);
    if (is_directory && strcmp(path, "/") != 0)
        cf_append_character(string, '/');
    return cf_string_freeze(string);
}

struct cf_url *
darwin_CFURLCreateFromFileSystemRepresentation([[maybe_unused]] const void *allocator,
                                               const char *bytes, long length, BOOL is_directory) {
    while (length > 1 && bytes[length - 1] == '/')
        length--;
    char *path = strndup(bytes, length), *absolute = path && *path ? resolve(path) : nullptr;
    if (!absolute) {
        free(path);
        return nullptr;
    }
    struct cf_url *url = cf_create(CF_URL, sizeof *url);
    url->absolute = absolute;
    url->path = path;
    url->is_directory = is_directory;
    url->string = spell(path, is_directory);
    return url;
}

// Frees the path.
static struct cf_url *url_taking(char *path, bool is_directory) {
    struct cf_url *url =
        darwin_CFURLCreateFromFileSystemRepresentation(nullptr, path, strlen(path), is_directory);
    free(path);
    return url;
}

static void check_style(const char *function, long style) {
    if (style != POSIX_PATH_STYLE)
        stop_program("%s: only POSIX paths are implemented", function);
}

struct cf_url *darwin_CFURLCreateWithFileSystemPath([[maybe_unused]] const void *allocator,
                                                    const struct cf_string *path, long style,
                                                    BOOL is_directory) {
    check_style("CFURLCreateWithFileSystemPath", style);
    return url_taking(cf_string_to_utf8(path), is_directory);
}

struct cf_url *darwin_CFURLCopyAbsoluteURL(const struct cf_url *url) {
    return darwin_CFURLCreateFromFileSystemRepresentation(nullptr, url->absolute,
                                                          strlen(url->absolute), url->is_directory);
}

struct cf_url *darwin_CFURLCreateCopyAppendingPathComponent([[maybe_unused]] const void *allocator,
                                                            const struct cf_url *url,
                                                            const struct cf_string *component,
                                                            BOOL is_directory) {
    char *name = cf_string_to_utf8(component), *path = path_in_folder(url->absolute, name);
    free(name);
    return url_taking(path, is_directory);
}

struct cf_url *darwin_CFURLCreateCopyDeletingLastPathComponent(const void *allocator,
                                                               const struct cf_url *url) {
    const char *path = strcmp(url->absolute, "/") == 0 ? "/../" : url->absolute;
    return darwin_CFURLCreateFromFileSystemRepresentation(allocator, path,
                                                          strrchr(path, '/') + 1 - path, true);
}

static bool is_reachable(const struct cf_url *url, struct cf_error **error) {
    if (access(url->absolute, F_OK) == 0)
        return true;
    if (error)
        *error = cf_error_with_text(darwin_kCFErrorDomainCocoa,
                                    errno == EACCES ? COCOA_NO_PERMISSION : COCOA_NO_SUCH_FILE,
                                    "The file couldn\u2019t be opened.");
    return false;
}

int darwin_CFURLResourceIsReachable(const struct cf_url *url, struct cf_error **error) {
    return is_reachable(url, error);
}

// A reference is the file's real path, so unlike on macOS it does not follow a rename.
struct cf_url *darwin_CFURLCreateFileReferenceURL([[maybe_unused]] const void *allocator,
                                                  const struct cf_url *url,
                                                  struct cf_error **error) {
    char *path = is_reachable(url, error) ? realpath(url->absolute, nullptr) : nullptr;
    return path ? url_taking(path, url->is_directory) : nullptr;
}

struct cf_url *darwin_CFURLCreateFilePathURL([[maybe_unused]] const void *allocator,
                                             const struct cf_url *url) {
    return darwin_CFRetain(url);
}

size_t darwin_CFURLGetTypeID() { return CF_URL; }
struct cf_string *darwin_CFURLGetString(const struct cf_url *url) { return url->string; }
int darwin_CFURLHasDirectoryPath(const struct cf_url *url) { return url->is_directory; }

struct cf_string *darwin_CFURLCopyFileSystemPath(const struct cf_url *url, long style) {
    check_style("CFURLCopyFileSystemPath", style);
    return cf_string_from_utf8(url->path);
}

int darwin_CFURLGetFileSystemRepresentation(const struct cf_url *url, BOOL absolute, char *buffer,
                                            long capacity) {
    return capacity > 0 &&
           snprintf(buffer, capacity, "%s", absolute ? url->absolute : url->path) < capacity;
}

static const char *last_component(const struct cf_url *url) {
    const char *slash = strrchr(url->path, '/');
    return slash && slash[1] ? slash + 1 : url->path;
}

struct cf_string *darwin_CFURLCopyLastPathComponent(const struct cf_url *url) {
    return cf_string_from_utf8(last_component(url));
}

struct cf_string *darwin_CFURLCopyPathExtension(const struct cf_url *url) {
    const char *dot = strrchr(last_component(url) + 1, '.');
    return dot ? cf_string_from_utf8(dot + 1) : nullptr;
}

static void finalize(void *object) {
    struct cf_url *url = object;
    free(url->absolute);
    free(url->path);
    darwin_CFRelease(url->string);
}

static bool equal(const void *one, const void *other) {
    const struct cf_url *first = one, *second = other;
    return darwin_CFEqual(first->string, second->string) &&
           strcmp(first->absolute, second->absolute) == 0;
}

static size_t hash(const void *url) { return darwin_CFHash(darwin_CFURLGetString(url)); }

static void describe(const void *url, struct cf_string *onto) {
    darwin_CFStringAppend(onto, darwin_CFURLGetString(url));
}

void cf_urls_start() {
    cf_operations[CF_URL] = (struct cf_operations){"CFURL", finalize, equal, hash, describe};
}
