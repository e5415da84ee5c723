// Making and changing mappings.
#include "system/mach/vm.h"

#include "stack_arguments.h"
#include "system/core/errors.h"
#include "system/core/translate.h"

#include <sys/mman.h>

enum { PRIVATE_MEMORY = DARWIN_MAP_PRIVATE | DARWIN_MAP_ANON };

// The whole pages that a range touches.
struct pages {
    void *start;
    size_t size;
};

static darwin_kern_return_t find_pages(darwin_mach_port_t task, uintptr_t address, size_t size,
                                       struct pages *pages) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    uintptr_t start = darwin_page_floor(address), end = darwin_page_ceiling(address + size);
    *pages = (struct pages){(void *)start, size ? end - start : 0};
    return address + size < address || end < start ? DARWIN_KERN_INVALID_ARGUMENT
                                                   : DARWIN_KERN_SUCCESS;
}

static void *map(uintptr_t address, const struct contents *what, int more_flags) {
    return darwin_mmap((void *)address, what->size, what->protection, what->flags | more_flags,
                       what->fd, what->offset);
}

// Reserves too much, maps into the aligned part, and trims the rest.
static void *map_aligned(uintptr_t hint, uintptr_t mask, const struct contents *what) {
    size_t room_size = what->size + darwin_page_floor(mask);
    char *room = room_size < what->size
                     ? MAP_FAILED
                     : map(hint, &(struct contents){room_size, 0, PRIVATE_MEMORY, -1}, 0);
    if (room == MAP_FAILED)
        return MAP_FAILED;
    size_t lead = -(uintptr_t)room & mask;
    char *start = map((uintptr_t)room + lead, what, DARWIN_MAP_FIXED);
    size_t kept = start == MAP_FAILED ? 0 : what->size;
    if (lead)
        munmap(room, lead);
    if (lead + kept < room_size)
        munmap(room + lead + kept, room_size - lead - kept);
    return start;
}

// qemu takes MAP_FIXED_NOREPLACE for a mere hint, and spends seconds on a huge mapping wherever it
// falls, so for one of those it pays to look first.
static void *map_if_free(uintptr_t address, const struct contents *what) {
    enum { HUGE_SIZE = 1 << 30 };
    struct region next;
    if (what->size >= HUGE_SIZE && region_from(address, &next) && next.start < address + what->size)
        return MAP_FAILED;
    if (!memory_map_if_free((char *)address, what->size, PROT_NONE,
                            MAP_PRIVATE | MAP_ANON | MAP_NORESERVE | MAP_FIXED_NOREPLACE))
        return MAP_FAILED;
    void *start = map(address, what, DARWIN_MAP_FIXED);
    if (start == MAP_FAILED)
        munmap((void *)address, what->size);
    return start;
}

darwin_kern_return_t vm_place(struct placement *where, const struct contents *what) {
    if (!what->size || where->flags & ~DARWIN_VM_FLAGS_USER_MAP)
        return DARWIN_KERN_INVALID_ARGUMENT;
    uintptr_t wanted = darwin_page_floor(where->address);
    void *start;
    if (where->flags & DARWIN_VM_FLAGS_ANYWHERE)
        start = where->mask < DARWIN_PAGE_SIZE ? map(wanted, what, 0)
                                               : map_aligned(wanted, where->mask, what);
    else if (!wanted || wanted & where->mask)
        return wanted ? DARWIN_KERN_NO_SPACE : DARWIN_KERN_INVALID_ADDRESS;
    else if (where->flags & DARWIN_VM_FLAGS_OVERWRITE)
        start = map(wanted, what, DARWIN_MAP_FIXED);
    else
        start = map_if_free(wanted, what);
    if (start == MAP_FAILED)
        return DARWIN_KERN_NO_SPACE;
    where->address = (uintptr_t)start;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_vm_map(darwin_mach_port_t task, uintptr_t *address, size_t size,
                                   uintptr_t mask, int flags, darwin_mach_port_t entry,
                                   uint64_t offset, int copy, struct stacked_ints protections,
                                   unsigned inheritance) {
    int protection = protections.first, max_protection = protections.second;
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if ((protection | max_protection) & ~(DARWIN_VM_PROT_ALL | DARWIN_VM_PROT_IS_MASK) ||
        inheritance > DARWIN_VM_INHERIT_NONE)
        return DARWIN_KERN_INVALID_ARGUMENT;
    bool is_shared = entry ? !copy : inheritance == DARWIN_VM_INHERIT_SHARE;
    struct placement where = {*address, mask, flags};
    struct contents what = {darwin_page_ceiling(size), protection,
                            is_shared ? DARWIN_MAP_SHARED : DARWIN_MAP_PRIVATE, -1};
    darwin_kern_return_t error;
    if (entry) {
        what.offset = offset;
        error = memory_entry_map(entry, &where, what);
    } else {
        what.flags |= DARWIN_MAP_ANON;
        error = vm_place(&where, &what);
    }
    if (error)
        return error;
    if (inheritance == DARWIN_VM_INHERIT_NONE)
        darwin_minherit((void *)where.address, size, inheritance);
    *address = where.address;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin__kernelrpc_mach_vm_map_trap(darwin_mach_port_t task, uintptr_t *address,
                                                        size_t size, uintptr_t mask, int flags,
                                                        int protection) {
    return darwin_vm_map(task, address, size, mask, flags, DARWIN_MACH_PORT_NULL, 0, false,
                         (struct stacked_ints){protection, DARWIN_VM_PROT_ALL},
                         DARWIN_VM_INHERIT_COPY);
}

darwin_kern_return_t darwin_vm_allocate(darwin_mach_port_t task, uintptr_t *address, size_t size,
                                        int flags) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    struct placement where = {size && !(flags & DARWIN_VM_FLAGS_ANYWHERE) ? *address : 0, 0, flags};
    struct contents what = {darwin_page_ceiling(size), DARWIN_VM_PROT_DEFAULT, PRIVATE_MEMORY, -1};
    darwin_kern_return_t error = size ? vm_place(&where, &what) : DARWIN_KERN_SUCCESS;
    if (!error)
        *address = where.address;
    return error;
}

void *vm_allocate_array(size_t count, size_t size) {
    uintptr_t address = 0;
    darwin_vm_allocate(MACH_TASK_NAME, &address, count * size, DARWIN_VM_FLAGS_ANYWHERE);
    return (void *)address;
}

darwin_kern_return_t darwin_vm_deallocate(darwin_mach_port_t task, uintptr_t address, size_t size) {
    struct pages pages;
    darwin_kern_return_t error = find_pages(task, address, size, &pages);
    if (error || !size)
        return error;
    return darwin_munmap(pages.start, pages.size) ? DARWIN_KERN_INVALID_ARGUMENT
                                                  : DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t protect(void *start, size_t size, int protection) {
    if (darwin_mprotect(start, size, protection) == 0)
        return DARWIN_KERN_SUCCESS;
    return errno == DARWIN_EACCES ? DARWIN_KERN_PROTECTION_FAILURE : DARWIN_KERN_INVALID_ADDRESS;
}

// Linux has no maximum protection to lower, so only the present one is brought within it.
static darwin_kern_return_t limit_protection(uintptr_t start, uintptr_t end, int limit) {
    darwin_kern_return_t error = DARWIN_KERN_SUCCESS;
    for (struct region region; !error && start < end; start = darwin_page_ceiling(region.end)) {
        if (!region_from(start, &region) || region.start > start)
            return DARWIN_KERN_INVALID_ADDRESS;
        if (region.protection & ~limit)
            error = protect((void *)start, (region.end < end ? region.end : end) - start,
                            region.protection & limit);
    }
    return error;
}

darwin_kern_return_t darwin_vm_protect(darwin_mach_port_t task, uintptr_t address, size_t size,
                                       int set_maximum, int protection) {
    struct pages pages;
    darwin_kern_return_t error = find_pages(task, address, size, &pages);
    if (error || protection & ~(DARWIN_VM_PROT_ALL | DARWIN_VM_PROT_COPY))
        return error ? error : DARWIN_KERN_INVALID_ARGUMENT;
    uintptr_t start = (uintptr_t)pages.start;
    return set_maximum ? limit_protection(start, start + pages.size, protection)
                       : protect(pages.start, pages.size, protection);
}

darwin_kern_return_t darwin_vm_inherit(darwin_mach_port_t task, uintptr_t address, size_t size,
                                       unsigned inheritance) {
    struct pages pages;
    darwin_kern_return_t error = find_pages(task, address, size, &pages);
    if (error || inheritance > DARWIN_VM_INHERIT_NONE)
        return error ? error : DARWIN_KERN_INVALID_ARGUMENT;
    if (inheritance == DARWIN_VM_INHERIT_SHARE)
        return size ? vm_share_in_place((uintptr_t)pages.start, pages.size) : DARWIN_KERN_SUCCESS;
    return darwin_minherit(pages.start, pages.size, inheritance) ? DARWIN_KERN_INVALID_ADDRESS
                                                                 : DARWIN_KERN_SUCCESS;
}

// Holes are an error only for a caller who said that there would be none.
darwin_kern_return_t darwin_vm_msync(darwin_mach_port_t task, uintptr_t address, size_t size,
                                     unsigned flags) {
    struct pages pages;
    darwin_kern_return_t error = find_pages(task, address, size, &pages);
    bool waits = flags & DARWIN_VM_SYNC_SYNCHRONOUS;
    if (error || (waits && flags & DARWIN_VM_SYNC_ASYNCHRONOUS))
        return error ? error : DARWIN_KERN_INVALID_ARGUMENT;
    if (msync(pages.start, pages.size, waits ? MS_SYNC : MS_ASYNC) == 0)
        return DARWIN_KERN_SUCCESS;
    if (errno != ENOMEM)
        return DARWIN_KERN_FAILURE;
    return flags & DARWIN_VM_SYNC_CONTIGUOUS ? DARWIN_KERN_INVALID_ADDRESS : DARWIN_KERN_SUCCESS;
}

static const struct translation behaviors[] = {
    {DARWIN_VM_BEHAVIOR_DEFAULT, DARWIN_MADV_NORMAL},
    {DARWIN_VM_BEHAVIOR_RANDOM, DARWIN_MADV_RANDOM},
    {DARWIN_VM_BEHAVIOR_SEQUENTIAL, DARWIN_MADV_SEQUENTIAL},
    {DARWIN_VM_BEHAVIOR_RSEQNTL, DARWIN_MADV_NORMAL},
    {DARWIN_VM_BEHAVIOR_WILLNEED, DARWIN_MADV_WILLNEED},
    {DARWIN_VM_BEHAVIOR_DONTNEED, DARWIN_MADV_DONTNEED},
    {DARWIN_VM_BEHAVIOR_FREE, DARWIN_MADV_FREE},
    {DARWIN_VM_BEHAVIOR_REUSABLE, DARWIN_MADV_FREE_REUSABLE},
    {DARWIN_VM_BEHAVIOR_REUSE, DARWIN_MADV_FREE_REUSE},
    {DARWIN_VM_BEHAVIOR_CAN_REUSE, DARWIN_MADV_CAN_REUSE},
};

darwin_kern_return_t darwin_vm_behavior_set(darwin_mach_port_t task, uintptr_t address, size_t size,
                                            int behavior) {
    int advice = value_to_host(TABLE(behaviors), behavior, -1);
    if (task != MACH_TASK_NAME || advice < 0)
        return advice < 0 ? DARWIN_KERN_INVALID_ARGUMENT : DARWIN_MACH_SEND_INVALID_DEST;
    return darwin_madvise((void *)address, size, advice) ? DARWIN_KERN_INVALID_ADDRESS
                                                         : DARWIN_KERN_SUCCESS;
}
