#include "loader/mapping.h"

#include "loader/context.h"
#include "loader/support/report.h"
#include "macho/commands.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

// Like macOS, we place images a little above 4 GiB. We pick the addresses ourselves because qemu
// does not randomise, and knows nothing of 16 KiB pages.
#define REGION_START (UINT64_C(4) << 30)
#define REGION_RANDOM_PART (UINT64_C(32) << 30)
#define REGION_END (UINT64_C(56) << 30)

static uintptr_t next_address;

static uint64_t round_up(uint64_t size, uint64_t unit) { return (size + unit - 1) & ~(unit - 1); }
static uint64_t page_size(void) { return macho_page_size(context.processor.type); }

int host_protection(uint32_t initprot) {
    return (initprot & VM_PROT_READ ? PROT_READ : 0) | (initprot & VM_PROT_WRITE ? PROT_WRITE : 0) |
           (initprot & VM_PROT_EXECUTE && !inspecting() ? PROT_EXEC : 0);
}

static int flags_for(int fd) { return MAP_PRIVATE | MAP_NORESERVE | (fd < 0 ? MAP_ANONYMOUS : 0); }

static void *map_aligned_anywhere(size_t size, int protection, int fd, uint64_t offset) {
    size_t slack = page_size();
    uint8_t *reserved = mmap(NULL, size + slack, PROT_NONE, flags_for(-1), -1, 0);
    if (reserved == MAP_FAILED)
        return MAP_FAILED;
    uint8_t *start = (uint8_t *)round_up((uintptr_t)reserved, slack);
    if (start > reserved)
        munmap(reserved, (size_t)(start - reserved));
    munmap(start + size, slack - (size_t)(start - reserved));
    void *mapped = mmap(start, size, protection, flags_for(fd) | MAP_FIXED, fd, (off_t)offset);
    if (mapped == MAP_FAILED)
        munmap(start, size);
    return mapped;
}

static void choose_region(void) {
    if (!next_address)
        next_address = REGION_START + round_up(context.random % REGION_RANDOM_PART, page_size());
}

void *map_at_random(size_t size, int protection, int fd, uint64_t offset) {
    choose_region();
    size = round_up(size, page_size());
    uintptr_t hint = next_address + size <= REGION_END ? next_address : 0;
    void *start = mmap((void *)hint, size, protection, flags_for(fd), fd, (off_t)offset);
    if (start != MAP_FAILED && (uintptr_t)start % page_size()) {
        munmap(start, size);
        start = map_aligned_anywhere(size, protection, fd, offset);
    }
    if (start == MAP_FAILED)
        return NULL;
    next_address += hint ? size : 0;
    return start;
}

void *map_stack(size_t size) {
    enum { GUARD_SIZE = 1 << 20 };
    choose_region();
    next_address += GUARD_SIZE;
    return map_at_random(size, PROT_READ | PROT_WRITE, -1, 0);
}

// qemu treats MAP_FIXED_NOREPLACE as a hint, so ask with a hint and check the answer.
void *map_exactly(uintptr_t address, size_t size, int protection, int fd, uint64_t offset) {
    void *start = mmap((void *)address, size, protection, flags_for(fd), fd, (off_t)offset);
    if (start == MAP_FAILED)
        return NULL;
    if ((uintptr_t)start == address)
        return start;
    munmap(start, size);
    errno = EEXIST;
    return NULL;
}

// Neighbouring segments often differ only in name, and can share one system call.
struct run {
    uint8_t *start;
    size_t size;
    uint64_t offset;
    int protection;
};

static bool map_run(struct run run, int fd) {
    int flags = flags_for(fd) | MAP_FIXED;
    return !run.size ||
           mmap(run.start, run.size, run.protection, flags, fd, (off_t)run.offset) != MAP_FAILED;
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
        return round_up(segment->vmsize, page_size());
    return round_up(segment->filesize, (uint64_t)getpagesize());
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
        if (!map_run(run, file->fd))
            return false;
        run = next;
    }
    return map_run(run, file->fd);
}

static bool zero_fill(const struct macho *macho, const struct segment_command *segment) {
    uint8_t *start = macho_at(macho, segment->vmaddr);
    size_t from_file = file_part(macho, segment), size = round_up(segment->vmsize, page_size());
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
        uint64_t end = segment->vmaddr + round_up(segment->vmsize, page_size());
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
    munmap((void *)macho->header, macho->span);
    if ((uintptr_t)macho->header + macho->span == next_address)
        next_address -= macho->span;
}

static struct run run_of_segment(const struct image *image, const struct segment_command *segment) {
    bool sealed = segment->flags & SG_READ_ONLY && !image->constants_writable;
    return (struct run){macho_at(&image->macho, segment->vmaddr),
                        round_up(segment->vmsize, page_size()), segment->vmaddr,
                        host_protection(segment->initprot) & ~(sealed ? PROT_WRITE : 0)};
}

static bool protect_run(const struct image *image, struct run run) {
    return mprotect(run.start, run.size, run.protection) == 0 ||
           fail("mprotect() failed for %s: %s", image->path, strerror(errno));
}

bool protect_segments(const struct image *image, struct file_range writable) {
    FOR_EACH_SEGMENT (segment, &image->macho) {
        struct run run = run_of_segment(image, segment);
        uint64_t offset = (uintptr_t)run.start - image_base(image);
        bool inside = range_fits(offset - writable.offset, run.size, writable.size);
        bool outside = offset + run.size <= writable.offset ||
                       offset >= (uint64_t)writable.offset + writable.size;
        bool is_right = inside ? run.protection == (PROT_READ | PROT_WRITE)
                               : outside && (run.protection == cache_protection() ||
                                             segment->vmaddr == image->macho.linkedit_address);
        if (segment_is_mapped(segment) && !is_right && !protect_run(image, run))
            return false;
    }
    return true;
}

bool set_constant_data_writable(struct image *image, bool writable) {
    if (image->constants_writable == writable)
        return true;
    image->constants_writable = writable;
    FOR_EACH_SEGMENT (segment, &image->macho)
        if (segment->flags & SG_READ_ONLY && segment_is_mapped(segment) &&
            !protect_run(image, run_of_segment(image, segment)))
            return false;
    return true;
}

void fault_in_for_writing(void *start, size_t size) {
    uintptr_t end = (uintptr_t)start + size, within_page = (uintptr_t)getpagesize() - 1;
    for (uintptr_t at = (uintptr_t)start; at < end; at = (at | within_page) + 1)
        __atomic_fetch_or((volatile uint8_t *)at, 0, __ATOMIC_RELAXED);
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
