// File names, for URLs and event streams.
#pragma once

// Whether `path` is `folder` or lies below it. Both are absolute and canonical.
bool path_is_within(const char *path, const char *folder);

// From malloc.
char *path_in_folder(const char *folder, const char *name);

// From malloc, or null. Resolves the part of the path that exists, and spoils `path`.
char *path_canonical(char *path);
