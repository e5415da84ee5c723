// The mach_port_* calls about a receive right: its attributes, sets and notifications.
#include "system/core/errors.h"
#include "system/mach/port.h"
#include "system/mach/reply.h"
#include "system/mach/vm.h"

static unsigned count_sets(const struct object *port) {
    unsigned count = 0;
    for (struct membership *member = *space_memberships(); member; member = member->next)
        count += member->port == port;
    return count;
}

static struct darwin_mach_port_status status_of(const struct object *object) {
    const struct port *port = &object->port;
    return (struct darwin_mach_port_status){
        .mps_pset = count_sets(object),
        .mps_seqno = port->sequence_number,
        .mps_mscount = port->sends_made,
        .mps_qlimit = port->limit,
        .mps_msgcount = port->length,
        .mps_sorights = object->send_onces,
        .mps_srights = object->references || object->sends_away,
        .mps_nsrequest = port->no_senders_request != DARWIN_MACH_PORT_NULL,
    };
}

static darwin_kern_return_t get_attributes(const struct object *port, int flavor, void *info,
                                           unsigned *count) {
    struct darwin_mach_port_status status = status_of(port);
    if (flavor == DARWIN_MACH_PORT_LIMITS_INFO)
        return REPLY_WITH(status.mps_qlimit, info, count) ? DARWIN_KERN_FAILURE : 0;
    if (flavor == DARWIN_MACH_PORT_RECEIVE_STATUS)
        return REPLY_WITH(status, info, count) ? DARWIN_KERN_FAILURE : 0;
    return DARWIN_KERN_INVALID_ARGUMENT;
}

darwin_kern_return_t darwin_mach_port_get_attributes(darwin_mach_port_t task,
                                                     darwin_mach_port_t name, int flavor,
                                                     void *info, unsigned *count) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    return kernel_leave(error ? error : get_attributes(port, flavor, info, count));
}

static darwin_kern_return_t set_attributes(struct port *port, int flavor, const uint32_t *info,
                                           unsigned count) {
    if (flavor >= DARWIN_MACH_PORT_TEMPOWNER && flavor <= DARWIN_MACH_PORT_DENAP_RECEIVER)
        return DARWIN_KERN_SUCCESS; // hints about lending priority to the receiver
    if (flavor != DARWIN_MACH_PORT_LIMITS_INFO)
        return DARWIN_KERN_INVALID_ARGUMENT;
    if (count < 1)
        return DARWIN_KERN_FAILURE;
    if (*info > DARWIN_MACH_PORT_QLIMIT_MAX)
        return DARWIN_KERN_INVALID_VALUE;
    port->limit = *info;
    kernel_wake_all(&port->senders, DARWIN_KERN_SUCCESS);
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_mach_port_set_attributes(darwin_mach_port_t task,
                                                     darwin_mach_port_t name, int flavor,
                                                     const uint32_t *info, unsigned count) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    return kernel_leave(error ? error : set_attributes(&port->port, flavor, info, count));
}

darwin_kern_return_t darwin_mach_port_get_context(darwin_mach_port_t task, darwin_mach_port_t name,
                                                  uint64_t *context) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (!error)
        *context = port->port.context;
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_set_context(darwin_mach_port_t task, darwin_mach_port_t name,
                                                  uint64_t context) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (!error)
        port->port.context = context;
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_set_seqno(darwin_mach_port_t task, darwin_mach_port_t name,
                                                unsigned number) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (!error)
        port->port.sequence_number = number;
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_set_mscount(darwin_mach_port_t task, darwin_mach_port_t name,
                                                  unsigned count) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (!error)
        port->port.sends_made = count;
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_guard(darwin_mach_port_t task, darwin_mach_port_t name,
                                            uint64_t guard) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (error || port->port.is_guarded || port->port.context)
        return kernel_leave(error ? error : DARWIN_KERN_INVALID_ARGUMENT);
    port->port.is_guarded = true;
    port->port.context = guard;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_mach_port_unguard(darwin_mach_port_t task, darwin_mach_port_t name,
                                              uint64_t guard) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (error)
        return kernel_leave(error);
    if (!port->port.is_guarded || port->port.context != guard)
        stop_program("mach_port_unguard: EXC_GUARD: the port %#x has no such guard", name);
    port->port.is_guarded = false;
    port->port.context = 0;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

static darwin_kern_return_t enter_port_and_set(darwin_mach_port_t task, darwin_mach_port_t name,
                                               darwin_mach_port_t set_name, struct object **port,
                                               struct object **set) {
    darwin_kern_return_t error = enter_port(task, name, port);
    return error ? error : find_receiver(set_name, OBJECT_SET, set);
}

darwin_kern_return_t darwin_mach_port_insert_member(darwin_mach_port_t task,
                                                    darwin_mach_port_t name,
                                                    darwin_mach_port_t set_name) {
    struct object *port, *set;
    darwin_kern_return_t error = enter_port_and_set(task, name, set_name, &port, &set);
    return kernel_leave(error ? error : queue_join_set(port, set));
}

darwin_kern_return_t darwin_mach_port_extract_member(darwin_mach_port_t task,
                                                     darwin_mach_port_t name,
                                                     darwin_mach_port_t set_name) {
    struct object *port, *set;
    darwin_kern_return_t error = enter_port_and_set(task, name, set_name, &port, &set);
    if (!error && !queue_leave_set(port, set))
        error = DARWIN_KERN_NOT_IN_SET;
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_move_member(darwin_mach_port_t task, darwin_mach_port_t name,
                                                  darwin_mach_port_t set_name) {
    struct object *port, *set = nullptr;
    darwin_kern_return_t error = set_name ? enter_port_and_set(task, name, set_name, &port, &set)
                                          : enter_port(task, name, &port);
    if (error)
        return kernel_leave(error);
    if (!queue_leave_sets(port) && !set)
        return kernel_leave(DARWIN_KERN_NOT_IN_SET);
    return kernel_leave(set ? queue_join_set(port, set) : DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_mach_port_get_set_status(darwin_mach_port_t task,
                                                     darwin_mach_port_t name,
                                                     darwin_mach_port_t **members,
                                                     unsigned *count) {
    struct object *set;
    darwin_kern_return_t error = enter_space(task);
    if (error || (error = find_receiver(name, OBJECT_SET, &set)))
        return kernel_leave(error);
    *count = 0;
    for (struct membership *member = *space_memberships(); member; member = member->next)
        *count += member->set == set;
    darwin_mach_port_t *next = *members = vm_allocate_array(*count, sizeof *next);
    if (!next)
        return kernel_leave(*count ? DARWIN_KERN_RESOURCE_SHORTAGE : DARWIN_KERN_SUCCESS);
    for (struct membership *member = *space_memberships(); member; member = member->next)
        if (member->set == set)
            *next++ = member->port->name;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

static darwin_kern_return_t find_request(darwin_mach_port_t name, int id, struct object **object,
                                         darwin_mach_port_t **request) {
    if (id == DARWIN_MACH_NOTIFY_NO_SENDERS) {
        darwin_kern_return_t error = find_receiver(name, OBJECT_PORT, object);
        *request = error ? nullptr : &(*object)->port.no_senders_request;
        return error;
    }
    if (id != DARWIN_MACH_NOTIFY_DEAD_NAME || is_permanent_name(name))
        stop_program("mach_port_request_notification: no notification %d for port %#x", id, name);
    if (!(*object = object_named(name)))
        return DARWIN_KERN_INVALID_NAME;
    *request = &(*object)->dead_name_request;
    return (*object)->kind == OBJECT_SET ? DARWIN_KERN_INVALID_RIGHT : DARWIN_KERN_SUCCESS;
}

// `threshold` is how many send rights must have been made, for a port that has none now to be
// reported at once; or whether to report a name that is dead already.
darwin_kern_return_t
darwin_mach_port_request_notification(darwin_mach_port_t task, darwin_mach_port_t name, int id,
                                      unsigned threshold, darwin_mach_port_t recipient,
                                      unsigned disposition, darwin_mach_port_t *previous) {
    struct object *object;
    darwin_mach_port_t *request;
    darwin_kern_return_t error = enter_space(task);
    if (error || (error = find_request(name, id, &object, &request)))
        return kernel_leave(error);
    if (object->is_dead && !(threshold && recipient))
        return kernel_leave(DARWIN_KERN_INVALID_ARGUMENT);
    struct right once = {};
    if (recipient && (right_type(disposition) != DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE ||
                      right_take(recipient, disposition, &once)))
        return kernel_leave(DARWIN_KERN_INVALID_CAPABILITY);

    *previous = right_give((struct right){*request, DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE});
    *request = once.name;
    if (object->is_dead) {
        object->references++;
        notify(request, id, name);
    } else if (id == DARWIN_MACH_NOTIFY_NO_SENDERS && threshold <= object->port.sends_made) {
        object_settle(object);
    }
    return kernel_leave(DARWIN_KERN_SUCCESS);
}
