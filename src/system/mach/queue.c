#include "system/mach/queue.h"

#include <string.h>

struct message *message_create(const message_header *header, uint32_t size) {
    size_t allocated = offsetof(struct message, header) + size;
    struct message *message = kernel_allocate(allocated);
    if (!message)
        return nullptr;
    message->allocated = allocated;
    memcpy(&message->header, header, size);
    message->header.msgh_size = size;
    return message;
}

void message_free(struct message *message) { kernel_free(message, message->allocated); }

void message_destroy(struct message *message) {
    message_header *header = &message->header;
    right_destroy((struct right){header->msgh_local_port, local_disposition(header)});
    right_destroy((struct right){header->msgh_remote_port, remote_disposition(header)});
    body_destroy(header);
    message_free(message);
}

// Every receiver looks again, since the first may find the message too large for it.
static void announce(struct object *port_or_set) {
    kernel_wake_all(&port_or_set->waiters, DARWIN_KERN_SUCCESS);
    for (struct mach_watch *watch = *space_watches(); watch; watch = watch->next)
        if (watch->name == port_or_set->name)
            watch->ring(watch);
}

void queue_append(struct object *object, struct message *message) {
    struct port *port = &object->port;
    *(port->first ? &port->last->next : &port->first) = message;
    port->last = message;
    port->length++;
    announce(object);
    for (struct membership *member = *space_memberships(); member; member = member->next)
        if (member->port == object)
            announce(member->set);
}

// Moves the port behind the other members of its sets, so that none of them starves.
static void yield_turn(const struct object *port) {
    struct membership **link = space_memberships(), *yielding = nullptr;
    while (*link) {
        struct membership *member = *link;
        if (member->port == port) {
            *link = member->next;
            member->next = yielding;
            yielding = member;
        } else {
            link = &member->next;
        }
    }
    *link = yielding;
}

struct message *queue_remove_first(struct object *object) {
    struct port *port = &object->port;
    struct message *message = port->first;
    port->first = message->next;
    port->length--;
    kernel_wake_all(&port->senders, DARWIN_KERN_SUCCESS);
    yield_turn(object);
    return message;
}

struct object *queue_ready_port(struct object *object) {
    if (object->kind == OBJECT_PORT)
        return object->port.first ? object : nullptr;
    for (struct membership *member = *space_memberships(); member; member = member->next)
        if (member->set == object && member->port->port.first)
            return member->port;
    return nullptr;
}

darwin_kern_return_t queue_join_set(struct object *port, struct object *set) {
    struct membership **link = space_memberships();
    for (; *link; link = &(*link)->next)
        if ((*link)->port == port && (*link)->set == set)
            return DARWIN_KERN_ALREADY_IN_SET;
    if (!(*link = kernel_allocate(sizeof **link)))
        return DARWIN_KERN_RESOURCE_SHORTAGE;
    **link = (struct membership){nullptr, port, set};
    if (port->port.first)
        announce(set);
    return DARWIN_KERN_SUCCESS;
}

// Null stands for any port, or any set.
unsigned queue_leave_set(struct object *port, struct object *set) {
    unsigned count = 0;
    for (struct membership **link = space_memberships(); *link;) {
        struct membership *member = *link;
        if ((!port || member->port == port) && (!set || member->set == set)) {
            *link = member->next;
            kernel_free(member, sizeof *member);
            count++;
        } else {
            link = &member->next;
        }
    }
    return count;
}

unsigned queue_leave_sets(struct object *object) {
    return object->kind == OBJECT_SET ? queue_leave_set(nullptr, object)
                                      : queue_leave_set(object, nullptr);
}

darwin_kern_return_t mach_start_watching(struct mach_watch *watch) {
    kernel_lock();
    struct object *object = object_named(watch->name);
    if (!object || !object->has_receive_right)
        return kernel_leave(object ? DARWIN_KERN_INVALID_RIGHT : DARWIN_KERN_INVALID_NAME);
    watch->next = *space_watches();
    *space_watches() = watch;
    if (queue_ready_port(object))
        watch->ring(watch);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

void mach_stop_watching(struct mach_watch *watch) {
    kernel_lock();
    struct mach_watch **link = space_watches();
    while (*link && *link != watch)
        link = &(*link)->next;
    if (*link)
        *link = watch->next;
    kernel_unlock();
}

darwin_mach_port_t mach_port_with_message(darwin_mach_port_t name) {
    kernel_lock();
    struct object *object = object_named(name);
    struct object *port = object && object->has_receive_right ? queue_ready_port(object) : nullptr;
    darwin_mach_port_t ready = port ? port->name : DARWIN_MACH_PORT_NULL;
    kernel_unlock();
    return ready;
}
