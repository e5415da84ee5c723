// getattrlist and setattrlist: finding a file's attributes, and packing them.
#pragma once

#include "system/files/attributes/abi.h"
#include "system/files/volume_abi.h"

#define FINDER_INFO_ATTRIBUTE "com.apple.FinderInfo"
enum { FINDER_INFO_SIZE = 32 };

// Each has the size that it has in the program's buffer. Only those asked for are sure to be set.
struct attribute_values {
    struct darwin_stat status;
    struct darwin_statfs volume;
    const char *name;
    char path[DARWIN_PATH_MAX];
    uint32_t type, mode, links, user_access, entry_count, is_mount_point;
    uint64_t parent, allocated;
    uint8_t finder_info[FINDER_INFO_SIZE];
    uint64_t volume_size, volume_free, volume_available, volume_used, volume_block;
    uint32_t volume_objects, volume_max_objects, capabilities[8];
    const char *volume_name;
};

enum { MAX_PACKED_SIZE = 8192 };

// Returns the size, which is also the first word, or 0 for a request that cannot be met.
size_t pack_attributes(const struct darwin_attrlist *request, unsigned options,
                       const struct attribute_values *values, char packed[MAX_PACKED_SIZE]);

// A host O_PATH descriptor for the file, found as the FSOPT_ options say.
int pin_with_options(int directory, const char *path, unsigned long options);
