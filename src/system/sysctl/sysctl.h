// What sysctl knows that the rest of libSystem needs.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DARWIN_ARGUMENT_LIMIT = 1 << 20 };
#define DARWIN_STANDARD_PATH "/usr/bin:/bin:/usr/sbin:/sbin"

int darwin_sysctl(const int *mib, unsigned count, void *old, size_t *old_size, const void *new,
                  size_t new_size);
int darwin_sysctlbyname(const char *name, void *old, size_t *old_size, const void *new,
                        size_t new_size);
int darwin_gethostuuid(uint8_t uuid[16], const void *timeout);

// The processors that this process may run on.
int usable_processor_count();
uint64_t physical_memory_size();
