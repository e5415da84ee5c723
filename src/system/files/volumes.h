// Mounted file systems.
#pragma once

#include "system/files/volume_abi.h"

int darwin_fstatfs(int fd, struct darwin_statfs *volume);
int darwin_statfs(const char *path, struct darwin_statfs *volume);

// Returns the count, or 0 after a failure. The caller frees the list.
int darwin_getmntinfo_r_np(struct darwin_statfs **volumes, int flags);
