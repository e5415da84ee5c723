// Paths as text, and colon-separated lists of them.
#pragma once

#include <limits.h>
#include <stddef.h>
#include <string.h>

// For a function with path buffers that most launches never call. Inlined, it would make its caller
// reach further down the stack, at a page fault per page.
#define LARGE_FRAME [[gnu::noinline]]

struct piece {
    const char *text;
    size_t length;
};

static inline struct piece whole(const char *text) { return (struct piece){text, strlen(text)}; }

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// Steps through a list, which may be null. An empty element is an element.
bool next_item(const char *list, struct piece *item);

#define FOR_EACH_ITEM(item, list) for (struct piece item = {}; next_item(list, &(item));)

const char *path_leaf(const char *path);

// All before the last slash.
struct piece path_directory(const char *path);

// Each of these is false if the result would not fit.
bool path_join(char result[static PATH_MAX], struct piece first, const char *separator,
               const char *rest);
bool path_make_absolute(char result[static PATH_MAX], const char *path);

// Removes ".", ".." and repeated slashes from an absolute path, without asking the file system.
void path_simplify(char *path);

// For a path that ends in X.framework/X or X.framework/.../X: where that X.framework starts.
const char *path_framework_part(const char *path);
