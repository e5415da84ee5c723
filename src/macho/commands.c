#include "macho/commands.h"

const struct segment_command *macho_segment_named(const struct mach_header *header,
                                                  const char *name) {
    FOR_EACH_COMMAND (segment_command, segment, header, LC_SEGMENT_64)
        if (macho_name_is(segment->segname, name))
            return segment;
    return nullptr;
}

const struct section *macho_section_named(const struct mach_header *header, const char *segment,
                                          const char *name) {
    const char *star = strchr(segment, '*');
    size_t compared = star ? (size_t)(star - segment) : 16;
    FOR_EACH_COMMAND (segment_command, candidate, header, LC_SEGMENT_64) {
        if (strncmp(candidate->segname, segment, compared) != 0)
            continue;
        FOR_EACH_SECTION (section, candidate)
            if (macho_name_is(section->sectname, name))
                return section;
    }
    return nullptr;
}

const struct segment_command *macho_segment_containing(const struct macho *macho,
                                                       uint64_t address) {
    FOR_EACH_SEGMENT (segment, macho)
        if (address - segment->vmaddr < segment->vmsize && segment_is_mapped(segment))
            return segment;
    return nullptr;
}

const struct section *macho_next_section(const struct macho *macho, unsigned type,
                                         const struct section *previous) {
    if (!macho_has_section_type(macho, type))
        return nullptr;
    FOR_EACH_SEGMENT (segment, macho) {
        const struct section *section = segment_sections(segment);
        const struct section *end = section + segment->nsects;
        if (previous && previous >= section)
            section = previous + 1;
        for (; section < end; section++)
            if (section_type(section) == type)
                return section;
    }
    return nullptr;
}

static unsigned link_kind(const struct dylib_command *command) {
    if (command->timestamp == DYLIB_USE_MARKER && command->name_offset == sizeof *command + 4) {
        unsigned flags = *(const uint32_t *)(command + 1);
        return flags & LINK_REEXPORT ? flags & (LINK_REEXPORT | LINK_UPWARD)
                                     : flags & (LINK_WEAK | LINK_UPWARD | LINK_DELAY_INIT);
    }
    switch (command->cmd) {
    case LC_LOAD_WEAK_DYLIB:
        return LINK_WEAK;
    case LC_REEXPORT_DYLIB:
        return LINK_REEXPORT;
    case LC_LOAD_UPWARD_DYLIB:
        return LINK_UPWARD;
    default:
        return 0;
    }
}

bool macho_next_library(const struct mach_header *header, struct macho_library *library) {
    const struct dylib_command *command = library->command;
    while ((command = macho_next_command(header, command))) {
        if (command->cmd == LC_LOAD_DYLIB || command->cmd == LC_LOAD_WEAK_DYLIB ||
            command->cmd == LC_REEXPORT_DYLIB || command->cmd == LC_LOAD_UPWARD_DYLIB) {
            *library = (struct macho_library){command, command_string(command), link_kind(command)};
            return true;
        }
    }
    return false;
}
