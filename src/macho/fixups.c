#include "macho/commands.h"
#include "macho/fixup_walk.h"

#include <stdckdint.h>

bool macho_segment_takes_fixups(const struct macho *macho, const struct segment_command *segment) {
    bool holds_commands = segment->vmaddr == macho->preferred_address;
    bool holds_tables = macho->linkedit_size && segment->vmaddr == macho->linkedit_address;
    return segment->initprot & VM_PROT_WRITE && segment_is_mapped(segment) && !holds_commands &&
           !holds_tables;
}

bool macho_stays_writable(const struct macho *macho, uint64_t address, uint64_t size) {
    const struct segment_command *segment = macho_segment_containing(macho, address);
    return segment && macho_segment_takes_fixups(macho, segment) &&
           !(segment->flags & SG_READ_ONLY) &&
           range_fits(address - segment->vmaddr, size, segment->vmsize);
}

static bool select_segment(struct fixup_walk *walk, const struct segment_command *segment) {
    if (!segment)
        return macho_fail(walk->error, "a fixup is in no segment");
    if (!macho_segment_takes_fixups(walk->macho, segment))
        return macho_fail(walk->error, "a fixup is in non-writable segment '%.16s'",
                          segment->segname);
    walk->segment_start = segment->vmaddr - walk->macho->preferred_address;
    walk->segment_size = segment->filesize;
    return true;
}

bool fixup_select_segment(struct fixup_walk *walk, unsigned index) {
    const struct segment_command *segment = macho_next_segment(walk->macho, nullptr);
    while (segment && index--)
        segment = macho_next_segment(walk->macho, segment);
    return select_segment(walk, segment);
}

bool fixup_select_segment_at(struct fixup_walk *walk, uint64_t place) {
    return place - walk->segment_start < walk->segment_size ||
           select_segment(
               walk, macho_segment_containing(walk->macho, walk->macho->preferred_address + place));
}

bool fixup_announce(struct fixup_walk *walk, const struct macho_import *import) {
    // An image without library commands links libSystem all the same, but cannot name it.
    if (import->ordinal < ORDINAL_WEAK_DEFINITION ||
        import->ordinal > (int)walk->macho->library_count)
        return macho_fail(walk->error, "library ordinal %d is out of range for '%.100s'",
                          import->ordinal, import->name);
    if (ckd_sub(&walk->name_bytes_left, walk->name_bytes_left, import->length))
        return macho_fail(walk->error, "the imported " MACHO_NAMES_TOO_LONG);
    walk->import_count++;
    return walk->visitor->import(walk->visitor, import);
}

bool fixup_refuse(struct fixup_walk *walk, uint64_t place) {
    if (range_fits(place - walk->segment_start, 8, walk->segment_size))
        return macho_fail(walk->error, "there are more fixups than pointers");
    return macho_fail(walk->error, "a fixup at offset 0x%llx is outside its segment",
                      (unsigned long long)place);
}

bool run_fixup_walk(bool (*read_format)(struct fixup_walk *), const void *source,
                    const struct macho *macho, struct macho_fixup_visitor *visitor,
                    struct macho_error *error) {
    enum { FIXUPS_PER_POINTER = 4 }; // a rebase, a bind, a lazy bind and a weak one
    struct macho_error detail;
    detail.text[0] = error->text[0] = '\0';
    struct fixup_walk walk = {macho,
                              visitor,
                              &detail,
                              source,
                              .fixups_left = macho->writable_bytes / 8 * FIXUPS_PER_POINTER,
                              .name_bytes_left = macho_name_allowance(macho->linkedit_size)};
    return read_format(&walk) ||
           (detail.text[0] && macho_fail(error, "malformed mach-o file: %s", detail.text));
}

bool macho_visit_fixups(const struct macho *macho, struct macho_fixup_visitor *visitor,
                        struct macho_error *error) {
    return run_fixup_walk(macho->fixup_format == FIXUPS_CHAINED   ? walk_chained_fixups
                          : macho->fixup_format == FIXUPS_OPCODES ? walk_opcode_fixups
                                                                  : walk_classic_fixups,
                          nullptr, macho, visitor, error);
}
