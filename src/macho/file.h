// The outside of a file: whether it is Mach-O, thin or fat, and which slice suits a processor.
#pragma once

#include "macho/error.h"
#include "macho/format.h"
#include "macho/reader.h"

// A fat header and its table must fit in a file's first this many bytes.
enum { MACHO_PREFIX_SIZE = 4096 };

struct macho_arch {
    uint32_t type, subtype;
};

struct macho_slice {
    struct macho_arch arch;
    uint64_t offset, size;
};

// Java classes share the fat magic, and hold their version, 45 or more, where the count would be.
enum { MACHO_MAX_SLICES = 44 };

struct macho_file {
    bool fat, fat64;
    unsigned slice_count;
    struct macho_slice slices[MACHO_MAX_SLICES];
};

extern const struct macho_arch macho_x86_64, macho_x86_64h, macho_arm64;

const char *macho_arch_name(struct macho_arch arch);
[[nodiscard]] bool macho_arch_named(const char *name, struct macho_arch *arch);

static inline uint64_t macho_page_size(uint32_t cpu_type) {
    return cpu_type == CPU_TYPE_ARM64 ? 16384 : 4096;
}

// Whether the first 8 bytes are those of a Mach-O file of any kind.
bool macho_has_magic(struct bytes prefix);

[[nodiscard]] bool macho_read_file(struct bytes prefix, uint64_t file_size, struct macho_file *file,
                                   struct macho_error *error);

// The slice that dyld would pick on `processor`, or null.
const struct macho_slice *macho_best_slice(const struct macho_file *file,
                                           struct macho_arch processor, struct macho_error *error);
