#include "loader/mapping.h"

#include "loader/address_space.h"
#include "loader/context.h"
#include "loader/protection.h"
#include "loader/support/report.h"
#include "macho/commands.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

// Neighbouring segments often differ only in name, and can share one system call.
struct run {
    uint8_t *start;
    size_t size;
    uint64_t offset;
    int protection;
};

static bool map_run(struct run run, int fd) {
    return !run.size || map_over(run.start, run.size, run.protection, fd, run.offset);
}

static bool extend_run(struct run *run, struct run next) {
    bool continues = next.protection == run->protection && next.start == run->start + run->size &&
                     next.offset == run->offset + run->size;
    run->size += continues ? next.size : 0;
    return continues;
}

// How much of a segment is mapped from the file. Nothing reads past the end of __LINKEDIT's tables.
static size_t file_part(const struct macho *macho, const struct segment_command *segment) {
    if (segment->vmaddr == macho->linkedit_address && macho->linkedit_size)
        return size_in_memory(segment);
    return round_up(segment->filesize, (uint64_t)getpagesize());
}

// A run is often where the first mapping has put it, and then changing its protection is quicker.
static bool map_file_run(const struct image_file *file, const struct macho *macho, struct run run) {
    if (run.size &&
        run.offset - file->slice_offset == (uintptr_t)run.start - (uintptr_t)macho->header)
        return mprotect(run.start, run.size, run.protection) == 0;
    return map_run(run, file->fd);
}

static bool map_file_parts(const struct image_file *file, const struct macho *macho) {
    struct run run = {(uint8_t *)macho->header};
    FOR_EACH_SEGMENT (segment, &file->macho) {
        if (!segment_is_mapped(segment) || segment->vmaddr == macho->preferred_address)
            continue;
        struct run next = {macho_at(macho, segment->vmaddr), file_part(macho, segment),
                           file->slice_offset + segment->fileoff,
                           host_protection(segment->initprot)};
        if (extend_run(&run, next))
            continue;
        if (!map_file_run(file, macho, run))
            return false;
        run = next;
    }
    return map_file_run(file, macho, run);
}

static bool zero_fill(const struct macho *macho, const struct segment_command *segment) {
    uint8_t *start = macho_at(macho, segment->vmaddr);
    size_t from_file = file_part(macho, segment), size = size_in_memory(segment);
    int protection = host_protection(segment->initprot);
    if (protection & PROT_WRITE && segment->filesize < segment->vmsize &&
        segment->vmaddr != macho->linkedit_address)
        memset(start + segment->filesize, 0, from_file - segment->filesize);
    return map_run((struct run){start + from_file, size - from_file, 0, protection}, -1);
}

// Where the next segment starts. The segments need not be listed in order.
static uint64_t next_segment_start(const struct macho *macho, uint64_t address) {
    uint64_t next = macho->preferred_address + macho->span;
    FOR_EACH_SEGMENT (segment, macho)
        if (segment_is_mapped(segment) && segment->vmaddr >= address && segment->vmaddr < next)
            next = segment->vmaddr;
    return next;
}

static bool fill_the_rest(const struct image_file *file, const struct macho *macho) {
    FOR_EACH_SEGMENT (segment, &file->macho) {
        if (!segment_is_mapped(segment))
            continue;
        uint64_t end = segment->vmaddr + size_in_memory(segment);
        struct run gap = {macho_at(macho, end), next_segment_start(&file->macho, end) - end};
        if (!zero_fill(macho, segment) || !map_run(gap, -1))
            return false;
    }
    return true;
}

static bool refuse_mapping(const struct macho *macho) {
    if (errno == EEXIST)
        return fail("it is not position independent, and its address, 0x%llx, is not available",
                    (unsigned long long)macho->preferred_address);
    return fail("mmap() of %llu bytes failed: %s%s", (unsigned long long)macho->span,
                strerror(errno), errno == EPERM ? " (is it on a noexec mount?)" : "");
}

// The first mapping reserves the whole span and is right for __TEXT; the others are laid over it.
bool map_segments(const struct image_file *file, struct macho *macho) {
    const struct mach_header *header = macho->header;
    int protection =
        host_protection(macho_segment_containing(macho, macho->preferred_address)->initprot);
    bool fixed = header->filetype == MH_EXECUTE && !(header->flags & MH_PIE) && !inspecting();
    void *start = fixed ? map_exactly(macho->preferred_address, macho->span, protection, file->fd,
                                      file->slice_offset)
                        : map_at_random(macho->span, protection, file->fd, file->slice_offset);
    if (!start)
        return refuse_mapping(macho);
    macho_attach(macho, start);
    if (map_file_parts(file, macho) && fill_the_rest(file, macho))
        return true;
    refuse_mapping(macho);
    unmap_segments(macho);
    return false;
}

void unmap_segments(const struct macho *macho) {
    unmap_for_reuse((void *)macho->header, macho->span);
}

void release_linkedit(const struct image *image) {
    enum { WORTH_A_SYSTEM_CALL = 256 << 10 };
    const struct macho *macho = &image->macho;
    if (image->source == IMAGE_FILE && macho->linkedit_size >= WORTH_A_SYSTEM_CALL)
        madvise(macho_at(macho, macho->linkedit_address), macho->linkedit_size, MADV_DONTNEED);
}

void trace_segments(const struct image *image) {
    log_line("%s %s",
             image->source == IMAGE_CACHED ? "Using mapping in dyld cache for"
             : context.program             ? "Mapping"
                                           : "Kernel mapped",
             image->path);
    FOR_EACH_SEGMENT (segment, &image->macho) {
        if (!segment_is_mapped(segment))
            continue;
        unsigned long start = (uintptr_t)macho_at(&image->macho, segment->vmaddr);
        log_line("%14.16s (%c%c%c) 0x%012lX->0x%012lX", segment->segname,
                 segment->initprot & VM_PROT_READ ? 'r' : '.',
                 segment->initprot & VM_PROT_WRITE ? 'w' : '.',
                 segment->initprot & VM_PROT_EXECUTE ? 'x' : '.', start, start + segment->vmsize);
    }
}
