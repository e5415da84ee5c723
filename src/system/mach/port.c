// The mach_port_* calls.
#include "system/mach/space.h"

darwin_kern_return_t darwin_mach_port_deallocate(darwin_mach_port_t task, darwin_mach_port_t name) {
    if (task != MACH_TASK_NAME)
        return DARWIN_MACH_SEND_INVALID_DEST;
    if (name == DARWIN_MACH_PORT_NULL || name == DARWIN_MACH_PORT_DEAD || is_permanent_name(name))
        return DARWIN_KERN_SUCCESS;
    kernel_lock();
    struct object *object = object_named(name);
    if (!object)
        return kernel_leave(DARWIN_KERN_INVALID_NAME);
    kernel_wake_all(&object->waiters, DARWIN_KERN_TERMINATED);
    object_free(object);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}
