// Walks over load commands that macho_parse has checked, or that are otherwise trusted.
#pragma once

#include "macho/macho.h"

// The command after `previous` (null for the first), or null.
static inline const void *macho_next_command(const struct mach_header *header,
                                             const void *previous) {
    const uint8_t *first = (const uint8_t *)(header + 1);
    const struct load_command *command = previous;
    const uint8_t *next = command ? (const uint8_t *)command + command->cmdsize : first;
    return next < first + header->sizeofcmds ? next : nullptr;
}

static inline const void *macho_next_of(const struct mach_header *header, uint32_t cmd,
                                        const void *previous) {
    const struct load_command *command = previous;
    while ((command = macho_next_command(header, command)) && command->cmd != cmd)
        continue;
    return command;
}

#define FOR_EACH_COMMAND(type, name, header, cmd) \
    for (const struct type *(name) = nullptr; ((name) = macho_next_of(header, cmd, name));)

static inline const struct segment_command *
macho_next_segment(const struct macho *macho, const struct segment_command *previous) {
    const uint8_t *end = (const uint8_t *)macho->header + macho->segments_end;
    if (previous && (const uint8_t *)previous + previous->cmdsize == end)
        return nullptr;
    return macho_next_of(macho->header, LC_SEGMENT_64, previous);
}

#define FOR_EACH_SEGMENT(name, macho) \
    for (const struct segment_command *(name) = nullptr; \
         ((name) = macho_next_segment(macho, name));)

static inline const struct section *segment_sections(const struct segment_command *segment) {
    return (const struct section *)(segment + 1);
}

#define FOR_EACH_SECTION(name, segment) \
    for (const struct section *(name) = segment_sections(segment); \
         (name) < segment_sections(segment) + (segment)->nsects; (name)++)

// __PAGEZERO and Go's __DWARF take no memory.
static inline bool segment_is_mapped(const struct segment_command *segment) {
    return segment->vmsize && (segment->initprot || segment->filesize || segment->vmaddr);
}

static inline unsigned section_type(const struct section *section) {
    return section->flags & SECTION_TYPE;
}

static inline bool macho_name_is(const char name[static 16], const char *wanted) {
    return strncmp(name, wanted, 16) == 0;
}

static inline const char *command_string(const void *command) {
    return (const char *)command + ((const struct string_command *)command)->offset;
}

const struct segment_command *macho_segment_named(const struct mach_header *header,
                                                  const char *name);

// A segment name that ends in * is a prefix.
const struct section *macho_section_named(const struct mach_header *header, const char *segment,
                                          const char *name);

// The mapped segment that holds an unslid address, or null.
const struct segment_command *macho_segment_containing(const struct macho *macho, uint64_t address);

// The next section of a type after `previous` (null for the first), in any segment.
const struct section *macho_next_section(const struct macho *macho, unsigned type,
                                         const struct section *previous);

#define FOR_EACH_SECTION_OF_TYPE(name, macho, type) \
    for (const struct section *(name) = nullptr; ((name) = macho_next_section(macho, type, name));)

struct macho_library {
    const struct dylib_command *command;
    const char *name;
    unsigned kind; // LINK_* bits
};

// Steps through the linked libraries in ordinal order, starting from a zeroed structure.
bool macho_next_library(const struct mach_header *header, struct macho_library *library);
