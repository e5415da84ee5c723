// One piece of memory at two addresses. Mach can share any memory after the fact; Linux only what
// was shared from the start. So private memory is first moved, in place, into a file in memory.
#include "system/descriptors/descriptors.h"
#include "system/mach/rights.h"
#include "system/mach/vm.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct memory_entry {
    struct hidden_descriptor file;
    uint64_t offset, size, inode;
    int protection;
};

// The region that holds a range, cut down to it.
static darwin_kern_return_t find_source(uintptr_t start, size_t size, struct region *source) {
    if (!size || start + size < start)
        return DARWIN_KERN_INVALID_ARGUMENT;
    if (!region_from(start, source) || source->start > start)
        return DARWIN_KERN_INVALID_ADDRESS;
    source->offset += start - source->start;
    source->start = start;
    if (source->end > start + size)
        source->end = start + size;
    return DARWIN_KERN_SUCCESS;
}

static size_t size_of(const struct region *region) { return region->end - region->start; }

// Pages of zeros are skipped, so that a huge reservation stays free of cost.
static void copy_contents(char *target, const struct region *source) {
    char *start = (char *)source->start;
    if (!source->protection)
        mprotect(start, size_of(source), PROT_READ);
    enum { STEP = 4096 };
    for (size_t at = 0; at < size_of(source); at += STEP)
        if (start[at] || memcmp(start + at, start + at + 1, STEP - 1))
            memcpy(target + at, start + at, STEP);
    if (!source->protection)
        mprotect(start, size_of(source), PROT_NONE);
}

// Returns -1 on failure.
static int create_file(size_t size) {
    int file = memfd_create("mach-vm", MFD_CLOEXEC);
    if (file >= 0 && ftruncate(file, size) != 0) {
        close(file);
        return -1;
    }
    return file;
}

static int copy_to_file(const struct region *source) {
    int file = create_file(size_of(source));
    void *view = mmap(nullptr, size_of(source), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (view == MAP_FAILED) {
        close(file);
        return -1;
    }
    copy_contents(view, source);
    munmap(view, size_of(source));
    return file;
}

static bool map_file_at(uintptr_t address, const struct region *like, int file, uint64_t offset) {
    return mmap((void *)address, size_of(like), like->protection, MAP_SHARED | MAP_FIXED, file,
                offset) != MAP_FAILED;
}

static int move_to_file(const struct region *source) {
    int file = copy_to_file(source);
    if (file >= 0 && !map_file_at(source->start, source, file, 0)) {
        close(file);
        return -1;
    }
    return file;
}

darwin_kern_return_t vm_share_in_place(uintptr_t start, size_t size) {
    struct region source;
    for (size_t done = 0; done < size; done += size_of(&source)) {
        darwin_kern_return_t error = find_source(start + done, size - done, &source);
        if (error)
            return error;
        if (!source.is_shared && close(move_to_file(&source)) != 0)
            return DARWIN_KERN_RESOURCE_SHORTAGE;
    }
    return DARWIN_KERN_SUCCESS;
}

// A copy also does for a file's code and constants, which nobody can change.
static bool remap_region(uintptr_t target, const struct region *source, bool copy) {
    size_t size = size_of(source);
    if (copy || (source->inode && !source->is_shared && !(source->protection & PROT_WRITE))) {
        copy_contents((char *)target, source);
        __builtin___clear_cache((char *)target, (char *)target + size);
        return mprotect((void *)target, size, source->protection) == 0;
    }
    if (source->is_shared)
        return mremap((void *)source->start, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, target) !=
               MAP_FAILED;
    int file = move_to_file(source);
    bool mapped = map_file_at(target, source, file, 0);
    close(file);
    return mapped;
}

// Leaves in *protection what all the regions allow.
static darwin_kern_return_t remap_regions(uintptr_t target, uintptr_t start, size_t size, bool copy,
                                          int *protection) {
    struct region source;
    *protection = DARWIN_VM_PROT_ALL;
    for (size_t done = 0; done < size; done += size_of(&source)) {
        darwin_kern_return_t error = find_source(start + done, size - done, &source);
        if (error || !remap_region(target + done, &source, copy))
            return error ? error : DARWIN_KERN_FAILURE;
        *protection &= source.protection;
    }
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_vm_remap(darwin_mach_port_t task, uintptr_t *address, size_t size,
                                     uintptr_t mask, int flags, darwin_mach_port_t source_task,
                                     uintptr_t source, int copy, int *protection,
                                     int *max_protection) {
    if (task != MACH_TASK_NAME || source_task != MACH_TASK_NAME)
        return task == MACH_TASK_NAME ? DARWIN_KERN_INVALID_ARGUMENT
                                      : DARWIN_MACH_SEND_INVALID_DEST;
    uintptr_t start = darwin_page_floor(source);
    size_t lead = flags & DARWIN_VM_FLAGS_RETURN_DATA_ADDR ? source - start : 0;
    size = darwin_page_ceiling(lead + size);
    // Looked at first, or a hole might become the place for the new mapping.
    if (msync((void *)start, size, MS_ASYNC) != 0)
        return DARWIN_KERN_INVALID_ADDRESS;
    struct placement where = {*address, mask, flags};
    if (!(flags & DARWIN_VM_FLAGS_ANYWHERE) && where.address < start + size &&
        start < where.address + size)
        return flags & DARWIN_VM_FLAGS_OVERWRITE ? DARWIN_KERN_INVALID_ARGUMENT
                                                 : DARWIN_KERN_NO_SPACE;
    darwin_kern_return_t error =
        vm_place(&where, &(struct contents){size, DARWIN_VM_PROT_DEFAULT,
                                            DARWIN_MAP_PRIVATE | DARWIN_MAP_ANON, -1});
    if (error)
        return error;
    if ((error = remap_regions(where.address, start, size, copy, protection))) {
        darwin_vm_deallocate(task, where.address, size);
        return error;
    }
    *address = where.address + lead;
    *max_protection = DARWIN_VM_PROT_ALL;
    return DARWIN_KERN_SUCCESS;
}

// The same, but the caller says which protection it wants.
darwin_kern_return_t darwin_vm_remap_new(darwin_mach_port_t task, uintptr_t *address, size_t size,
                                         uintptr_t mask, int flags, darwin_mach_port_t source_task,
                                         uintptr_t source, int copy, const int *protection) {
    int had, maximum;
    darwin_kern_return_t error =
        darwin_vm_remap(task, address, size, mask, flags | DARWIN_VM_FLAGS_RETURN_DATA_ADDR,
                        source_task, source, copy, &had, &maximum);
    if (!error && (error = darwin_vm_protect(task, *address, size, false, *protection)))
        darwin_vm_deallocate(task, *address, size);
    return error;
}

// ---- Memory entries

static struct memory_entry *entry_named(darwin_mach_port_t name) {
    struct object *object = object_named(name);
    return object && object->kind == OBJECT_MEMORY && !object->is_dead ? object->memory : nullptr;
}

static int copy_descriptor(const struct memory_entry *entry) {
    return fcntl(entry->file.number, F_DUPFD_CLOEXEC, 0);
}

// Another descriptor for memory that is shared already, if some entry still has one.
static int reopen(uint64_t inode) {
    int file = -1;
    kernel_lock();
    for (struct object *object = nullptr; file < 0 && (object = object_after(object));)
        if (object->kind == OBJECT_MEMORY && !object->is_dead && object->memory->inode == inode)
            file = copy_descriptor(object->memory);
    kernel_unlock();
    return file;
}

// An entry covers no more than one region, and tells its maker how much that is.
static darwin_kern_return_t open_range(uintptr_t start, int permission, struct memory_entry *entry,
                                       int *file) {
    struct region source;
    darwin_kern_return_t error = find_source(start, entry->size, &source);
    if (error)
        return error;
    if (permission & DARWIN_VM_PROT_IS_MASK)
        entry->protection &= source.protection;
    if (entry->protection & ~source.protection & DARWIN_VM_PROT_DEFAULT)
        return DARWIN_KERN_PROTECTION_FAILURE;
    entry->size = size_of(&source);
    if (permission & DARWIN_MAP_MEM_VM_COPY) {
        *file = copy_to_file(&source);
    } else if (source.is_shared) {
        entry->offset = source.offset;
        *file = reopen(source.inode);
        return *file < 0 ? DARWIN_KERN_NOT_SUPPORTED : DARWIN_KERN_SUCCESS;
    } else {
        *file = move_to_file(&source);
    }
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t open_part(darwin_mach_port_t parent_name, uint64_t offset,
                                      struct memory_entry *entry, int *file) {
    kernel_lock();
    const struct memory_entry *parent = entry_named(parent_name);
    if (!parent || offset > parent->size || entry->size > parent->size - offset)
        return kernel_leave(DARWIN_KERN_INVALID_ARGUMENT);
    if (entry->protection & ~parent->protection)
        return kernel_leave(DARWIN_KERN_PROTECTION_FAILURE);
    entry->offset = parent->offset + offset;
    *file = copy_descriptor(parent);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

// Takes over the file.
static darwin_kern_return_t name_entry(const struct memory_entry *model, int file,
                                       darwin_mach_port_t *name) {
    kernel_lock();
    struct stat status;
    struct memory_entry *entry = fstat(file, &status) ? nullptr : kernel_allocate(sizeof *entry);
    struct object *object = entry ? object_create(OBJECT_MEMORY) : nullptr;
    if (!object) {
        kernel_free(entry, sizeof *entry);
        close(file);
        return kernel_leave(DARWIN_KERN_RESOURCE_SHORTAGE);
    }
    *entry = *model;
    entry->inode = status.st_ino;
    entry->file.closes_on_fork = true;
    object->memory = entry;
    if (!descriptor_hide(&entry->file, file)) {
        object_kill(object);
        return kernel_leave(DARWIN_KERN_RESOURCE_SHORTAGE);
    }
    object->references = 1;
    *name = object->name;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_mach_make_memory_entry(darwin_mach_port_t task, uint64_t *size,
                                                   uint64_t offset, int permission,
                                                   darwin_mach_port_t *name,
                                                   darwin_mach_port_t parent) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    uint64_t start = darwin_page_floor(offset);
    struct memory_entry entry = {.size = darwin_page_ceiling(offset + *size) - start,
                                 .protection = permission & DARWIN_VM_PROT_ALL};
    darwin_kern_return_t error = DARWIN_KERN_SUCCESS;
    int file = -1;
    if (!*size)
        error = DARWIN_KERN_INVALID_ARGUMENT;
    else if (permission & DARWIN_MAP_MEM_NAMED_CREATE)
        file = create_file(entry.size);
    else if (parent)
        error = open_part(parent, start, &entry, &file);
    else
        error = open_range(start, permission, &entry, &file);
    if (!error && !(error = name_entry(&entry, file, name)))
        *size = entry.size;
    return error;
}

// The host's private mapping would go on showing later changes to pages not yet written.
static void detach_pages(uintptr_t start, size_t size) {
    for (size_t at = 0; at < size; at += getpagesize())
        __atomic_fetch_or((volatile char *)start + at, 0, __ATOMIC_RELAXED);
}

darwin_kern_return_t memory_entry_map(darwin_mach_port_t name, struct placement *where,
                                      struct contents what) {
    kernel_lock();
    const struct memory_entry *entry = entry_named(name);
    if (!entry)
        return kernel_leave(DARWIN_KERN_INVALID_OBJECT);
    if (what.offset % DARWIN_PAGE_SIZE || what.offset > entry->size ||
        what.size > entry->size - what.offset)
        return kernel_leave(DARWIN_KERN_INVALID_ARGUMENT);
    int protection = what.protection & DARWIN_VM_PROT_ALL;
    if (what.protection & DARWIN_VM_PROT_IS_MASK)
        protection &= entry->protection;
    if (protection & ~entry->protection)
        return kernel_leave(DARWIN_KERN_INVALID_RIGHT);

    // Making memory executable may stop every thread, which one that waits for this lock cannot do.
    what.protection = DARWIN_VM_PROT_DEFAULT;
    what.fd = entry->file.number;
    what.offset += entry->offset;
    darwin_kern_return_t error = kernel_leave(vm_place(where, &what));
    if (error)
        return error;
    if (what.flags & DARWIN_MAP_PRIVATE)
        detach_pages(where->address, what.size);
    return darwin_vm_protect(MACH_TASK_NAME, where->address, what.size, false, protection);
}

void memory_entry_release(struct memory_entry *entry) {
    descriptor_close_hidden(&entry->file);
    kernel_free(entry, sizeof *entry);
}
