// Changing a file's mode, owner, times, flags and size.
#pragma once

#include "system/files/abi.h"

// From the host's inode flags, or from statx's attributes, which have the same values.
uint32_t file_flags_to_darwin(uint64_t host);

int darwin_fchflags(int fd, uint32_t flags);
int darwin_fchmod(int fd, int mode);
int darwin_fchown(int fd, uint32_t owner, uint32_t group);
int darwin_futimens(int fd, const struct darwin_timespec times[2]);
