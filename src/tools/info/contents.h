// An image as it would be once it was bound, worked out without changing it. Addresses are unslid.
#pragma once

#include "loader/bind.h"
#include "tools/info/tool.h"

enum { NO_IMPORT = -1 };

struct pointer {
    uint64_t address;
    uint64_t value; // unslid like this image, wherever it leads
    int64_t addend;
    int32_t import;  // or NO_IMPORT, for a rebase
    uint32_t number; // in the order of fixing up
};

struct contents {
    const struct image *image;
    LIST(struct binding) imports;
    LIST(struct pointer) pointers; // by address, then number
};

[[nodiscard]] bool read_contents(struct image *image, struct contents *contents);

// The same without the pointers, which are checked but not kept.
[[nodiscard]] bool read_imports(struct image *image, struct contents *contents);

void free_contents(struct contents *contents);

// The imports that differ in name or library, sorted by library, then name. It reorders them, so
// pointers no longer lead to theirs.
void merge_imports(struct contents *contents);

// The library that an ordinal names, or what else it means.
const char *ordinal_name(const struct image *image, int ordinal);

// As macho_segment_containing, but quick however many load commands there are.
const struct segment_command *segment_at(const struct image *image, uint64_t address);

// From an address to the end of the file's part of its segment. Empty if it cannot be read.
struct bytes bytes_at(const struct image *image, uint64_t address);

// Its value is 0 if it cannot be read.
struct pointer pointer_at(const struct contents *contents, uint64_t address);

// Null unless a name of reasonable length starts there.
const char *name_in(struct bytes bytes, uint64_t offset);

// It bounds how many things of any kind the image can truly hold.
uint64_t file_bytes(const struct image *image);
