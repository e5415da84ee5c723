// Changes the protection of segments that are mapped.
#pragma once

#include "loader/image.h"

int host_protection(uint32_t initprot);

// In whole pages.
uint64_t size_in_memory(const struct segment_command *segment);

// A shared cache is mapped as code, and then each image's data is given its own protection. Its
// __LINKEDIT stays as it is, like the constants in __TEXT, which saves a system call per image.
static inline int cache_protection() { return host_protection(VM_PROT_READ | VM_PROT_EXECUTE); }

// `writable` is the part of the cached image that has been made so already.
[[nodiscard]] bool protect_segments(const struct image *image, struct file_range writable);

// Segments flagged SG_READ_ONLY are writable only while they are being fixed up.
[[nodiscard]] bool set_constant_data_writable(struct image *image, bool writable);
