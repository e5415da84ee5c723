#pragma once

#include <limits.h>

// Finds the file that execvp would start, in a list of folders such as PATH holds, or in the
// default ones for null. Returns 0 or a host error number.
int search_path(const char *name, const char *folders, char found[PATH_MAX]);

// 0 if exec is allowed to start the file, or else the host's error number.
int check_executable(const char *path);
