// How the mach_port_* calls begin. Each enter_* takes the kernel's lock even if it fails.
#pragma once

#include "system/mach/queue.h"

darwin_kern_return_t enter_space(darwin_mach_port_t task);

// For a port whose receive right the program has.
darwin_kern_return_t enter_port(darwin_mach_port_t task, darwin_mach_port_t name,
                                struct object **port);

// The same for a port or a set, with the lock held already.
darwin_kern_return_t find_receiver(darwin_mach_port_t name, enum object_kind kind,
                                   struct object **object);
