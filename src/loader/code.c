#include "loader/code.h"

#include "macho/commands.h"

// The table of data in code is sorted by address.
static bool visit_around_data(const struct image *image, uint64_t start, uint64_t end,
                              code_visitor *visit) {
    struct bytes table = macho_table(&image->macho, MACHO_DATA_IN_CODE);
    const struct data_in_code_entry *data = (const void *)table.start;
    for (size_t i = 0; i < table.size / sizeof *data; i++) {
        if (data[i].offset < start || data[i].offset >= end)
            continue;
        if (start < data[i].offset && !visit(image, start, data[i].offset))
            return false;
        start = (uint64_t)data[i].offset + data[i].length;
    }
    return start >= end || visit(image, start, end);
}

// A visitor may rewrite what it is given, so the load commands are left out. So is all that does
// not come from the file: it is endless zeros at best, and in __LINKEDIT reading it would fault.
static bool visit_section(const struct image *image, const struct segment_command *segment,
                          const struct section *section, code_visitor *visit) {
    const struct macho *macho = &image->macho;
    uint64_t start = section->addr - macho->preferred_address, end = start + section->size;
    uint64_t lowest = sizeof *macho->header + macho->header->sizeofcmds;
    uint64_t highest = segment->vmaddr - macho->preferred_address + segment->filesize;
    return visit_around_data(image, start > lowest ? start : lowest, end < highest ? end : highest,
                             visit);
}

bool visit_code(const struct image *image, code_visitor *visit) {
    const uint32_t readable_code = VM_PROT_READ | VM_PROT_EXECUTE;
    FOR_EACH_SEGMENT (segment, &image->macho) {
        if ((segment->initprot & readable_code) != readable_code || !segment_is_mapped(segment))
            continue;
        FOR_EACH_SECTION (section, segment)
            if (section->flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS) &&
                !visit_section(image, segment, section, visit))
                return false;
    }
    return true;
}
