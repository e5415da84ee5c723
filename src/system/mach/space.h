// The task's port names, and what each stands for. Everything here needs the kernel's lock.
//
// With one task there is one name for all the send and receive rights to a port, so the name and
// the port are one object. It lives while the program, a message or the kernel has a right to it.
#pragma once

#include "system/mach/ipc.h"
#include "system/mach/kernel.h"

enum object_kind { OBJECT_PORT, OBJECT_SET, OBJECT_SEND_ONCE, OBJECT_SEMAPHORE, OBJECT_MEMORY };

struct message {
    struct message *next;
    size_t allocated;
    message_header header; // as the receiver will see it, and followed by the rest
};

struct port {
    struct message *first, *last;
    unsigned length, limit;
    struct kernel_queue senders;
    unsigned sequence_number, sends_made;
    uint64_t context;
    bool is_guarded;
    darwin_mach_port_t no_senders_request; // a send-once right that the kernel holds, or null
};

struct object {
    darwin_mach_port_t name;
    enum object_kind kind;
    bool is_dead;
    bool has_receive_right; // the program holds it, or this is a live set
    unsigned references;    // the program's send or send-once rights; dead names, once it is dead
    unsigned sends_away;    // such rights in messages, or held by the kernel
    unsigned send_onces;    // objects that have this one as their target
    darwin_mach_port_t dead_name_request;
    struct kernel_queue waiters;
    union {
        struct port port;
        struct object *target; // of a send-once right
        int count;             // of a semaphore
        struct memory_entry *memory;
    };
};

// Null when out of memory.
struct object *object_create(enum object_kind kind);
void object_free(struct object *object);

// Null if there is none. The first also finds an object to which the program has no right.
struct object *object_at(darwin_mach_port_t name);
struct object *object_named(darwin_mach_port_t name);

// For going through all objects: the one after `previous`, which may be null.
struct object *object_after(const struct object *previous);

// Names the task, the host, a clock or a thread. Rights to these are not counted.
bool is_permanent_name(darwin_mach_port_t name);

// A port's place in a set.
struct membership {
    struct membership *next;
    struct object *port, *set;
};

// Lists that belong to the space, and that a fork's child loses with it.
struct membership **space_memberships();
struct mach_watch **space_watches();
