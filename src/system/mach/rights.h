// How rights move between the program, messages and the kernel, and what follows when the last of
// a kind goes. Everything here needs the kernel's lock.
#pragma once

#include "system/mach/space.h"

// A right that is out of the program's hands. Its type is MOVE_RECEIVE, MOVE_SEND or
// MOVE_SEND_ONCE. The name may also be null, dead or permanent.
struct right {
    darwin_mach_port_t name;
    unsigned type;
};

// The type of right that a disposition yields, or 0 if it is none.
unsigned right_type(unsigned disposition);

darwin_kern_return_t right_check(darwin_mach_port_t name, unsigned disposition);
darwin_kern_return_t right_take(darwin_mach_port_t name, unsigned disposition, struct right *right);

// Another send right like one that the kernel holds.
struct right right_copy(struct right send);

// Returns the name under which the program now has it: MACH_PORT_DEAD if its port has died.
darwin_mach_port_t right_give(struct right right);

// The first spends the right with which a message was sent; the second throws a right away.
void right_spend(struct right right);
void right_destroy(struct right right);

// Where a message sent with a right to this object goes.
static inline struct object *destination_of(struct object *object) {
    return object->kind == OBJECT_SEND_ONCE ? object->target : object;
}

// Each may free the object. Call the first after lowering any of its counts.
void object_settle(struct object *object);
void object_kill(struct object *object);

// Sends a notification, with the send-once right in *request if there is one, and clears that.
void notify(darwin_mach_port_t *request, int id, uint32_t value);
