#include "loader/support/paths.h"

#include <unistd.h>

bool next_item(const char *list, struct piece *item) {
    if (!list || (item->text && item->text[item->length] == '\0'))
        return false;
    item->text = item->text ? item->text + item->length + 1 : list;
    item->length = (size_t)(strchrnul(item->text, ':') - item->text);
    return true;
}

const char *path_leaf(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct piece path_directory(const char *path) {
    const char *slash = strrchr(path, '/');
    return (struct piece){path, slash ? (size_t)(slash - path) : 0};
}

bool path_join(char result[static PATH_MAX], struct piece first, const char *separator,
               const char *rest) {
    if (*separator == '/' && first.length && first.text[first.length - 1] == '/')
        first.length--;
    if (first.length + strlen(separator) + strlen(rest) >= PATH_MAX)
        return false;
    memmove(result, first.text, first.length);
    stpcpy(stpcpy(result + first.length, separator), rest);
    return true;
}

bool path_make_absolute(char result[static PATH_MAX], const char *path) {
    if (path[0] == '/')
        return path_join(result, whole(path), "", "");
    return getcwd(result, PATH_MAX) && path_join(result, whole(result), "/", path);
}

void path_simplify(char *path) {
    char *end = path;
    for (const char *next = path; *next;) {
        const char *name = next + 1;
        next = strchrnul(name, '/');
        size_t length = (size_t)(next - name);
        if (length == 2 && name[0] == '.' && name[1] == '.') {
            char *slash = memrchr(path, '/', (size_t)(end - path));
            end = slash ? slash : path;
        } else if (length > 1 || (length == 1 && name[0] != '.')) {
            memmove(end, name - 1, length + 1);
            end += length + 1;
        }
    }
    end[end == path] = '\0';
}

const char *path_framework_part(const char *path) {
    const char *extension = nullptr;
    for (const char *at = path; (at = strstr(at, ".framework/")); at++)
        extension = at;
    if (!extension)
        return nullptr;
    const char *name = extension, *leaf = path_leaf(path);
    while (name > path && name[-1] != '/')
        name--;
    size_t length = (size_t)(extension - name);
    return strlen(leaf) == length && memcmp(leaf, name, length) == 0 ? name : nullptr;
}
