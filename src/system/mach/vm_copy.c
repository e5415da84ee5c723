// Reading, writing and copying memory.
#include "system/mach/vm.h"

#include <string.h>

// Programs use these calls to look at addresses that may be bad, so they must not fault.
static darwin_kern_return_t check_access(uintptr_t address, size_t size,
                                         bool (*allows)(const void *)) {
    enum { SMALLEST_PAGE = 4096 };
    if (address + size < address)
        return DARWIN_KERN_INVALID_ADDRESS;
    for (uintptr_t at = address; at < address + size; at = (at & -SMALLEST_PAGE) + SMALLEST_PAGE) {
        if (allows((void *)at))
            continue;
        struct region region;
        return region_from(at, &region) && region.start <= at ? DARWIN_KERN_PROTECTION_FAILURE
                                                              : DARWIN_KERN_INVALID_ADDRESS;
    }
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_vm_copy(darwin_mach_port_t task, uintptr_t source, size_t size,
                                    uintptr_t target) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    darwin_kern_return_t error = check_access(source, size, memory_is_readable);
    if (!error && !(error = check_access(target, size, memory_is_writable)) && size)
        memmove((void *)target, (void *)source, size);
    return error;
}

darwin_kern_return_t darwin_vm_write(darwin_mach_port_t task, uintptr_t target, uintptr_t source,
                                     uint32_t size) {
    return darwin_vm_copy(task, source, size, target);
}

darwin_kern_return_t darwin_vm_read_overwrite(darwin_mach_port_t task, uintptr_t source,
                                              size_t size, uintptr_t target, size_t *copied) {
    darwin_kern_return_t error = darwin_vm_copy(task, source, size, target);
    if (!error)
        *copied = size;
    return error;
}

darwin_kern_return_t vm_duplicate(uintptr_t source, size_t size, uintptr_t *copy) {
    darwin_kern_return_t error = check_access(source, size, memory_is_readable);
    if (!error)
        error = darwin_vm_allocate(MACH_TASK_NAME, copy, size, DARWIN_VM_FLAGS_ANYWHERE);
    if (!error && size)
        memcpy((void *)*copy, (void *)source, size);
    return error;
}

darwin_kern_return_t darwin_vm_read(darwin_mach_port_t task, uintptr_t source, size_t size,
                                    uintptr_t *copy, uint32_t *copied) {
    if (task != MACH_TASK_NAME || size > UINT32_MAX)
        return size > UINT32_MAX ? DARWIN_KERN_INVALID_ARGUMENT : DARWIN_MACH_SEND_INVALID_DEST;
    darwin_kern_return_t error = vm_duplicate(source, size, copy);
    if (!error)
        *copied = size;
    return error;
}
