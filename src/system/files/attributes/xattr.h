// Extended attributes. The options are those of getxattr(2) and setxattr(2).
#pragma once

#include <stdint.h>
#include <sys/types.h>

ssize_t darwin_fgetxattr(int fd, const char *name, void *value, size_t size, uint32_t position,
                         int options);
int darwin_fsetxattr(int fd, const char *name, const void *value, size_t size, uint32_t position,
                     int options);
ssize_t darwin_flistxattr(int fd, char *names, size_t size, int options);
