// Mach's calls on the task's memory. Each vm_* is also the mach_vm_* of the same name.
#pragma once

#include "system/mach/mach.h"
#include "system/mach/vm_abi.h"
#include "system/memory/mapping.h"

darwin_kern_return_t darwin_vm_allocate(darwin_mach_port_t task, uintptr_t *address, size_t size,
                                        int flags);
darwin_kern_return_t darwin_vm_deallocate(darwin_mach_port_t task, uintptr_t address, size_t size);
darwin_kern_return_t darwin_vm_protect(darwin_mach_port_t task, uintptr_t address, size_t size,
                                       int set_maximum, int protection);

// Zeroed pages that the program will free with vm_deallocate. Null if none, or none are needed.
void *vm_allocate_array(size_t count, size_t size);

// The same, holding a copy of some of the program's memory.
darwin_kern_return_t vm_duplicate(uintptr_t source, size_t size, uintptr_t *copy);

// Where a new mapping is to go: vm_map's address, alignment mask and flags.
struct placement {
    uintptr_t address, mask;
    int flags;
};

// mmap's arguments, but for the address.
struct contents {
    size_t size;
    int protection, flags, fd;
    uint64_t offset;
};

darwin_kern_return_t vm_place(struct placement *where, const struct contents *what);

// A stretch of the address space with one protection and one source.
struct region {
    uintptr_t start, end;
    int protection;
    bool is_shared;
    uint64_t offset, inode; // both 0 for private memory with no file behind it
};

// Finds the first region that ends above `address`. Allocates nothing.
bool region_from(uintptr_t address, struct region *region);

// Makes private memory such that a fork shares it.
darwin_kern_return_t vm_share_in_place(uintptr_t start, size_t size);

// What a memory entry's port stands for.
struct memory_entry;
darwin_kern_return_t memory_entry_map(darwin_mach_port_t name, struct placement *where,
                                      struct contents what);
void memory_entry_release(struct memory_entry *entry);
