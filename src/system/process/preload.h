// The exec shim's place in LD_PRELOAD. It is there only from an exec until the new program starts.
#pragma once

#include <limits.h>

#define EXEC_SHIM_PREFIX "mydyld-exec-"

enum { PRELOAD_ENTRY_SIZE = 2 * PATH_MAX };

// Leaves just this shim in an environment that has room for one more entry, or none for null.
// Changes no string but `entry`.
void set_exec_shim(const char **environment, const char *shim, char entry[PRELOAD_ENTRY_SIZE]);

// Edits the entry in place. Returns whether the shim was there, and gives its path unless that is
// null.
bool remove_exec_shim(char **environment, char *shim);
