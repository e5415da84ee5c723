// The task's port names, and what each stands for. Everything here needs the kernel's lock.
//
// With one task there is one name for all the send and receive rights to a port, so the name and
// the port are one object. It lives while the program, a message or the kernel has a right to it.
#pragma once

#include "system/mach/kernel.h"

enum object_kind { OBJECT_SEMAPHORE };

struct object {
    darwin_mach_port_t name;
    enum object_kind kind;
    unsigned user_references; // the program's send rights, or dead names
    bool dead;
    struct wait_queue waiters;
    int count;
};

// NULL when out of memory.
struct object *object_create(enum object_kind kind);
void object_free(struct object *object);

// NULL unless the program has a right under that name.
struct object *object_named(darwin_mach_port_t name);

// Names the task, the host, a clock or a thread. Rights to these are not counted.
bool is_permanent_name(darwin_mach_port_t name);
