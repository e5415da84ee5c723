#include "macho/layout.h"

#include "macho/commands.h"
#include "macho/file.h"

#include <stdckdint.h>

enum { MAX_ALIGNMENT_BITS = 30 };

bool macho_check_file_size(const struct macho *macho, uint64_t file_size,
                           struct macho_error *error) {
    FOR_EACH_SEGMENT (segment, macho)
        if (segment->filesize && !range_fits(segment->fileoff, segment->filesize, file_size))
            return macho_fail(error, "segment '%.16s' extends beyond the end of the file",
                              segment->segname);
    return true;
}

// The size of an entry, for the sections that the loader itself reads; 0 for the others.
static unsigned entry_size(unsigned type) {
    switch (type) {
    case S_THREAD_LOCAL_REGULAR:
    case S_THREAD_LOCAL_ZEROFILL:
        return 1;
    case S_INIT_FUNC_OFFSETS:
        return 4;
    case S_MOD_INIT_FUNC_POINTERS:
    case S_MOD_TERM_FUNC_POINTERS:
        return 8;
    case S_INTERPOSING:
        return 16;
    case S_THREAD_LOCAL_VARIABLES:
        return 24;
    default:
        return 0;
    }
}

static const char *section_problem(const struct section *section,
                                   const struct segment_command *segment) {
    unsigned type = section_type(section), entry = entry_size(type);
    uint64_t offset = section->addr - segment->vmaddr;
    if (!segment_is_mapped(segment))
        return entry ? "is in a segment that is not mapped" : nullptr;
    if (section->addr < segment->vmaddr || !range_fits(offset, section->size, segment->vmsize))
        return "lies outside its segment";
    if (!entry)
        return nullptr;
    if (!(segment->initprot & VM_PROT_READ))
        return "is not readable";
    if (type != S_THREAD_LOCAL_ZEROFILL && section->size &&
        !range_fits(offset, section->size, segment->filesize))
        return "lies outside the file";
    if (section->size % entry)
        return "does not hold a whole number of entries";
    if (section->align > MAX_ALIGNMENT_BITS)
        return "has an impossible alignment";
    if (type == S_THREAD_LOCAL_VARIABLES && !(segment->initprot & VM_PROT_WRITE))
        return "is not writable";
    return nullptr;
}

static const char *segment_problem(const struct segment_command *segment, uint64_t page_size) {
    if (segment->initprot & ~(VM_PROT_READ | VM_PROT_WRITE | VM_PROT_EXECUTE))
        return "has invalid permission bits";
    if (!range_fits(segment->vmaddr, segment->vmsize, UINT64_MAX - page_size))
        return "wraps around the address space";
    if (!segment_is_mapped(segment))
        return segment->filesize && segment->initprot ? "has filesize above vmsize" : nullptr;
    if (segment->filesize > segment->vmsize)
        return "has filesize above vmsize";
    if (segment->vmaddr % page_size || (segment->filesize && segment->fileoff % page_size))
        return "is not page aligned";
    return nullptr;
}

static bool check_segment(struct macho *macho, const struct segment_command *segment,
                          struct macho_error *error) {
    const char *problem = segment_problem(segment, macho_page_size(macho->header->cputype));
    if (problem)
        return macho_fail(error, "segment '%.16s' %s", segment->segname, problem);
    uint64_t unclaimed = segment->filesize;
    FOR_EACH_SECTION (section, segment) {
        if ((problem = section_problem(section, segment)))
            return macho_fail(error, "section '%.16s' %s", section->sectname, problem);
        unsigned type = section_type(section);
        if (entry_size(type) && type != S_THREAD_LOCAL_ZEROFILL &&
            ckd_sub(&unclaimed, unclaimed, section->size))
            return macho_fail(error, "sections of segment '%.16s' overlap", segment->segname);
        if (type < 32)
            macho->section_types |= 1U << type;
    }
    macho->encrypted |= (segment->flags & SG_PROTECTED_VERSION_1) != 0;
    return true;
}

static bool overlap(uint64_t start, uint64_t size, uint64_t other_start, uint64_t other_size) {
    return size && other_size && start < other_start + other_size && other_start < start + size;
}

static bool check_apart(const struct macho *macho, const struct segment_command *segment,
                        struct macho_error *error) {
    FOR_EACH_SEGMENT (earlier, macho) {
        if (earlier == segment)
            break;
        if (overlap(segment->vmaddr, segment->vmsize, earlier->vmaddr, earlier->vmsize) ||
            overlap(segment->fileoff, segment->filesize, earlier->fileoff, earlier->filesize))
            return macho_fail(error, "segment '%.16s' overlaps segment '%.16s'", segment->segname,
                              earlier->segname);
    }
    return true;
}

// The header is mapped with the lowest segment, which no fixup may change.
static bool check_text(const struct macho *macho, const struct segment_command *text,
                       struct macho_error *error) {
    if (!text || text->filesize < sizeof *macho->header + macho->header->sizeofcmds)
        return macho_fail(error, "the load commands are not within the first segment");
    if (!(text->initprot & VM_PROT_READ))
        return macho_fail(error, "segment '%.16s' is not readable", text->segname);
    if (macho->span > MACHO_MAX_SPAN)
        return macho_fail(error, "the segments span more than 1 TiB");
    return true;
}

static bool check_tables(struct macho *macho, const struct segment_command *linkedit,
                         struct macho_error *error) {
    static const char names[MACHO_TABLE_COUNT][24] = {
        "rebase opcodes",        "bind opcodes",      "weak bind opcodes",    "lazy bind opcodes",
        "exports trie",          "chained fixups",    "symbol table",         "symbol strings",
        "indirect symbol table", "local relocations", "external relocations", "function starts",
        "data in code",          "code signature"};
    if (linkedit) {
        if (!(linkedit->initprot & VM_PROT_READ) && linkedit->filesize)
            return macho_fail(error, "segment '__LINKEDIT' is not readable");
        macho->linkedit_address = linkedit->vmaddr;
        macho->linkedit_offset = linkedit->fileoff;
        macho->linkedit_size = linkedit->filesize;
    }
    for (int table = 0; table < MACHO_TABLE_COUNT; table++) {
        struct file_range range = macho->tables[table];
        if (range.size &&
            !range_fits(range.offset - macho->linkedit_offset, range.size, macho->linkedit_size))
            return macho_fail(error, "the %s would lie outside __LINKEDIT", names[table]);
    }
    if (!range_fits(macho->first_defined_symbol, macho->defined_symbol_count,
                    macho->tables[MACHO_SYMBOLS].size / sizeof(struct nlist)))
        return macho_fail(error, "LC_DYSYMTAB names symbols beyond the symbol table");
    return true;
}

bool macho_check_layout(struct macho *macho, struct macho_error *error) {
    const struct segment_command *text = nullptr, *linkedit = nullptr;
    uint64_t end = 0, page_size = macho_page_size(macho->header->cputype);
    FOR_EACH_SEGMENT (segment, macho) {
        if (!check_segment(macho, segment, error))
            return false;
        if (!segment_is_mapped(segment))
            continue;
        if (!check_apart(macho, segment, error))
            return false;
        if (!text || segment->vmaddr < text->vmaddr)
            text = segment;
        if (macho_name_is(segment->segname, "__LINKEDIT"))
            linkedit = segment;
        else if (segment->initprot & VM_PROT_WRITE)
            macho->writable_bytes += segment->filesize;
        if (segment->vmaddr + segment->vmsize > end)
            end = segment->vmaddr + segment->vmsize;
    }
    macho->preferred_address = text ? text->vmaddr : 0;
    macho->span = round_up(end - macho->preferred_address, page_size);
    return check_text(macho, text, error) && check_tables(macho, linkedit, error);
}
