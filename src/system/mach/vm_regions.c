// The map of the address space, from /proc/self/maps.
#include "system/mach/reply.h"
#include "system/mach/vm.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// "START-END rwxp OFFSET MAJOR:MINOR INODE PATH"
static void parse_region(char *line, struct region *region) {
    region->start = strtoull(line, &line, 16);
    region->end = strtoull(line + 1, &line, 16);
    region->protection = (line[1] == 'r' ? PROT_READ : 0) | (line[2] == 'w' ? PROT_WRITE : 0) |
                         (line[3] == 'x' ? PROT_EXEC : 0);
    region->is_shared = line[4] == 's';
    region->offset = strtoull(line + 5, &line, 16);
    region->inode = strtoull(strchrnul(line + 1, ' '), nullptr, 10);
}

bool region_from(uintptr_t address, struct region *region) {
    int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (maps < 0)
        return false;
    char chunk[2048], line[128] = {}; // of which only the path may be cut off
    size_t length = 0;
    bool found = false;
    for (ssize_t size; !found && (size = read(maps, chunk, sizeof chunk)) > 0;) {
        for (ssize_t i = 0; !found && i < size; i++) {
            if (chunk[i] == '\n') {
                line[length] = '\0';
                length = 0;
                parse_region(line, region);
                found = region->end > address;
            } else if (length < sizeof line - 1) {
                line[length++] = chunk[i];
            }
        }
    }
    close(maps);
    return found && (intptr_t)region->start >= 0; // not the kernel's own page
}

static unsigned resident_pages(const struct region *region) {
    unsigned char residency[4096];
    size_t page = getpagesize(), count = 0, step = sizeof residency * page;
    uintptr_t last_counted = 0; // several of the host's pages may make one of Darwin's
    for (uintptr_t at = region->start; region->protection && at < region->end; at += step) {
        size_t size = region->end - at < step ? region->end - at : step;
        if (mincore((void *)at, size, residency) != 0)
            break;
        for (size_t i = 0; i < size / page; i++) {
            if (residency[i] & 1 && darwin_page_floor(at + i * page) != last_counted) {
                last_counted = darwin_page_floor(at + i * page);
                count++;
            }
        }
    }
    return count;
}

static unsigned share_mode(const struct region *region) {
    if (region->is_shared)
        return DARWIN_SM_SHARED;
    return region->inode ? DARWIN_SM_COW : DARWIN_SM_PRIVATE;
}

#define BASIC_FIELDS(region) \
    .protection = (region)->protection, .max_protection = DARWIN_VM_PROT_ALL, \
    .inheritance = (region)->is_shared ? DARWIN_VM_INHERIT_SHARE : DARWIN_VM_INHERIT_COPY, \
    .offset = (region)->offset

#define SHARING_FIELDS(region) \
    .ref_count = 1, .share_mode = share_mode(region), \
    .external_pager = (region)->inode && !(region)->is_shared

static darwin_kern_return_t describe(const struct region *region, int flavor, void *info,
                                     unsigned *count) {
    switch (flavor) {
    case DARWIN_VM_REGION_BASIC_INFO:
    case DARWIN_VM_REGION_BASIC_INFO_64: {
        struct darwin_vm_region_basic_info_64 basic = {BASIC_FIELDS(region),
                                                       .shared = region->is_shared};
        return REPLY_WITH(basic, info, count);
    }
    case DARWIN_VM_REGION_EXTENDED_INFO: {
        struct darwin_vm_region_extended_info extended = {
            region->protection, .pages_resident = resident_pages(region), SHARING_FIELDS(region)};
        return REPLY_WITH(extended, info, count);
    }
    case DARWIN_VM_REGION_TOP_INFO: {
        struct darwin_vm_region_top_info top = {region->inode, 1, .share_mode = share_mode(region)};
        *(region->inode ? &top.shared_pages_resident : &top.private_pages_resident) =
            resident_pages(region);
        return REPLY_WITH(top, info, count);
    }
    default:
        return DARWIN_KERN_INVALID_ARGUMENT;
    }
}

static darwin_kern_return_t find_region(darwin_mach_port_t task, uintptr_t *address, size_t *size,
                                        struct region *region) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (!region_from(*address, region))
        return DARWIN_KERN_INVALID_ADDRESS;
    *address = region->start;
    *size = region->end - region->start;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_vm_region_64(darwin_mach_port_t task, uintptr_t *address, size_t *size,
                                         int flavor, void *info, unsigned *count,
                                         darwin_mach_port_t *object) {
    struct region region;
    darwin_kern_return_t error = find_region(task, address, size, &region);
    if (object)
        *object = DARWIN_MACH_PORT_NULL;
    return error ? error : describe(&region, flavor, info, count);
}

// The caller's count says which of two structures it wants. There are no submaps.
darwin_kern_return_t darwin_vm_region_recurse_64(darwin_mach_port_t task, uintptr_t *address,
                                                 size_t *size, unsigned *depth, void *info,
                                                 unsigned *count) {
    struct region region;
    darwin_kern_return_t error = find_region(task, address, size, &region);
    if (error)
        return error;
    *depth = 0;
    size_t oldest = offsetof(struct darwin_vm_region_submap_info_64, pages_reusable);
    if (*count * sizeof(uint32_t) < oldest) {
        struct darwin_vm_region_submap_short_info_64 brief = {
            BASIC_FIELDS(&region), SHARING_FIELDS(&region), .object_id = region.inode};
        return REPLY_WITH(brief, info, count);
    }
    struct darwin_vm_region_submap_info_64 full = {
        BASIC_FIELDS(&region), SHARING_FIELDS(&region), .pages_resident = resident_pages(&region),
        .object_id = region.inode, .object_id_full = region.inode};
    return reply_with_at_least(oldest, &full, sizeof full, info, count);
}
