#include "loader/protection.h"

#include "loader/address_space.h"
#include "loader/support/report.h"
#include "macho/commands.h"

#include <errno.h>
#include <sys/mman.h>

int host_protection(uint32_t initprot) {
    return (initprot & VM_PROT_READ ? PROT_READ : 0) | (initprot & VM_PROT_WRITE ? PROT_WRITE : 0) |
           (initprot & VM_PROT_EXECUTE && !inspecting() ? PROT_EXEC : 0);
}

static int protection_now(const struct image *image, const struct segment_command *segment) {
    bool sealed = segment->flags & SG_READ_ONLY && !image->constants_writable;
    return host_protection(segment->initprot) & ~(sealed ? PROT_WRITE : 0);
}

uint64_t size_in_memory(const struct segment_command *segment) {
    return round_up(segment->vmsize, darwin_page_size());
}

static bool protect_segment(const struct image *image, const struct segment_command *segment) {
    return mprotect(macho_at(&image->macho, segment->vmaddr), size_in_memory(segment),
                    protection_now(image, segment)) == 0 ||
           fail("mprotect() failed for %s: %s", image->path, strerror(errno));
}

static bool is_right_in_cache(const struct image *image, const struct segment_command *segment,
                              struct file_range writable) {
    uint64_t offset = segment->vmaddr - image->macho.preferred_address,
             size = size_in_memory(segment);
    int wanted = protection_now(image, segment);
    if (range_fits(offset - writable.offset, size, writable.size))
        return wanted == (PROT_READ | PROT_WRITE);
    bool outside =
        offset + size <= writable.offset || offset >= (uint64_t)writable.offset + writable.size;
    return outside &&
           (wanted == cache_protection() || segment->vmaddr == image->macho.linkedit_address);
}

bool protect_segments(const struct image *image, struct file_range writable) {
    FOR_EACH_SEGMENT (segment, &image->macho)
        if (segment_is_mapped(segment) && !is_right_in_cache(image, segment, writable) &&
            !protect_segment(image, segment))
            return false;
    return true;
}

bool set_constant_data_writable(struct image *image, bool writable) {
    if (image->constants_writable == writable)
        return true;
    image->constants_writable = writable;
    FOR_EACH_SEGMENT (segment, &image->macho)
        if (segment->flags & SG_READ_ONLY && segment_is_mapped(segment) &&
            !protect_segment(image, segment))
            return false;
    return true;
}
