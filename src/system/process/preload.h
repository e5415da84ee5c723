// The exec shim's place in LD_PRELOAD. It is there only from an exec until the new program starts.
#pragma once

#include <limits.h>
#include <stdbool.h>

#define EXEC_SHIM_PREFIX "mydyld-exec-"

enum { PRELOAD_ENTRY_SIZE = 2 * PATH_MAX };

// Makes an entry that adds the shim to what `environment` preloads. False if the shim is already
// there, or does not fit.
bool make_preload_entry(const char *const *environment, const char *shim,
                        char entry[PRELOAD_ENTRY_SIZE]);

// Puts such an entry in an environment that has room for one more.
void add_exec_shim(const char **environment, const char *shim, char entry[PRELOAD_ENTRY_SIZE]);

// Undoes that in place. Returns whether the shim was there, and gives its path unless that is NULL.
bool remove_exec_shim(char **environment, char *shim);
