// Messages in the kernel's hands, and the queues and sets in which they wait. Everything here
// needs the kernel's lock.
#pragma once

#include "system/mach/rights.h"

// A copy of the bytes. Null when out of memory.
struct message *message_create(const message_header *header, uint32_t size);
void message_free(struct message *message);

// Also destroys the rights and the memory in it.
void message_destroy(struct message *message);

// Takes from the program what the descriptors of a complex message name. After a failure the
// message holds only what was taken so far.
darwin_kern_return_t body_take(message_header *header);
void body_give(message_header *header);

// Only for a body that body_take has passed.
void body_destroy(message_header *header);

void queue_append(struct object *port, struct message *message);
struct message *queue_remove_first(struct object *port);

// The port, or the member of the set, to receive from next; null if there is no message.
struct object *queue_ready_port(struct object *port_or_set);

darwin_kern_return_t queue_join_set(struct object *port, struct object *set);

// Each returns how many memberships it ended. The second takes a port or a set.
unsigned queue_leave_set(struct object *port, struct object *set);
unsigned queue_leave_sets(struct object *object);
