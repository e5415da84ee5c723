#include "system/mach/rights.h"

#include "system/mach/queue.h"
#include "system/mach/vm.h"

unsigned right_type(unsigned disposition) {
    switch (disposition) {
    case DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE:
        return DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE;
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND:
    case DARWIN_MACH_MSG_TYPE_COPY_SEND:
    case DARWIN_MACH_MSG_TYPE_MAKE_SEND:
        return DARWIN_MACH_MSG_TYPE_MOVE_SEND;
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE:
    case DARWIN_MACH_MSG_TYPE_MAKE_SEND_ONCE:
        return DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE;
    default:
        return 0;
    }
}

static bool allows(const struct object *object, unsigned disposition) {
    switch (disposition) {
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND:
    case DARWIN_MACH_MSG_TYPE_COPY_SEND:
        return object->references && (object->is_dead || object->kind != OBJECT_SEND_ONCE);
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE:
        return object->is_dead || object->kind == OBJECT_SEND_ONCE;
    default:
        return object->has_receive_right && object->kind == OBJECT_PORT;
    }
}

darwin_kern_return_t right_check(darwin_mach_port_t name, unsigned disposition) {
    if (!is_valid_name(name))
        return DARWIN_KERN_SUCCESS;
    if (!right_type(disposition))
        return DARWIN_KERN_INVALID_VALUE;
    if (is_permanent_name(name))
        return allows(&(struct object){.references = 1}, disposition) ? DARWIN_KERN_SUCCESS
                                                                      : DARWIN_KERN_INVALID_RIGHT;
    const struct object *object = object_named(name);
    if (!object)
        return DARWIN_KERN_INVALID_NAME;
    return allows(object, disposition) ? DARWIN_KERN_SUCCESS : DARWIN_KERN_INVALID_RIGHT;
}

static void give_up_receive_right(struct object *object) {
    object->has_receive_right = false;
    queue_leave_sets(object);
    kernel_wake_all(&object->waiters, object->kind == OBJECT_SEMAPHORE
                                          ? DARWIN_KERN_TERMINATED
                                          : DARWIN_MACH_RCV_PORT_CHANGED);
}

// Each send-once right has a name of its own.
static darwin_kern_return_t make_send_once(struct object *port, struct right *right) {
    struct object *once = object_create(OBJECT_SEND_ONCE);
    if (!once)
        return DARWIN_KERN_RESOURCE_SHORTAGE;
    once->target = port;
    once->sends_away = 1;
    port->send_onces++;
    right->name = once->name;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t right_take(darwin_mach_port_t name, unsigned disposition,
                                struct right *right) {
    darwin_kern_return_t error = right_check(name, disposition);
    *right = (struct right){error ? DARWIN_MACH_PORT_NULL : name, right_type(disposition)};
    struct object *object = object_named(right->name);
    if (!object)
        return error;
    switch (disposition) {
    case DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE:
        give_up_receive_right(object);
        return DARWIN_KERN_SUCCESS;
    case DARWIN_MACH_MSG_TYPE_MAKE_SEND_ONCE:
        right->name = DARWIN_MACH_PORT_NULL;
        return make_send_once(object, right);
    case DARWIN_MACH_MSG_TYPE_MAKE_SEND:
        object->port.sends_made++;
        break;
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND:
    case DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE:
        object->references--;
        break;
    }
    object->sends_away++;
    return DARWIN_KERN_SUCCESS;
}

struct right right_copy(struct right send) {
    struct object *object = object_at(send.name);
    if (object)
        object->sends_away++;
    return send;
}

darwin_mach_port_t right_give(struct right right) {
    struct object *object = object_at(right.name);
    if (!object)
        return right.name;
    if (right.type == DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE) {
        object->has_receive_right = true;
    } else if (object->is_dead) {
        right_spend(right);
        return DARWIN_MACH_PORT_DEAD;
    } else {
        object->sends_away--;
        object->references++;
    }
    return right.name;
}

void right_spend(struct right right) {
    struct object *object = object_at(right.name);
    if (object) {
        object->sends_away--;
        object_settle(object);
    }
}

void right_destroy(struct right right) {
    struct object *object = object_at(right.name);
    if (!object)
        return;
    if (right.type == DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE)
        object_kill(object);
    else if (right.type == DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE)
        notify(&right.name, DARWIN_MACH_NOTIFY_SEND_ONCE, 0);
    else
        right_spend(right);
}

void notify(darwin_mach_port_t *request, int id, uint32_t value) {
    struct right right = {*request, DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE};
    *request = DARWIN_MACH_PORT_NULL;
    struct object *once = object_at(right.name);
    if (!once)
        return;
    // A notification has the layout of a plain reply, with its value for the result.
    struct darwin_mig_reply_error_t notice = {
        {header_bits(0, right.type), sizeof notice, .msgh_local_port = right.name, .msgh_id = id},
        darwin_NDR_record,
        value};
    if (id == DARWIN_MACH_NOTIFY_SEND_ONCE)
        notice.Head.msgh_size = sizeof notice.Head;
    struct message *message =
        once->is_dead ? nullptr : message_create(&notice.Head, notice.Head.msgh_size);
    if (message)
        queue_append(once->target, message);
    else
        right_spend(right);
}

static void become_dead_name(struct object *object) {
    object->is_dead = true;
    if (object->dead_name_request && object->references) {
        object->references++; // for whoever gets the notification
        notify(&object->dead_name_request, DARWIN_MACH_NOTIFY_DEAD_NAME, object->name);
    }
}

static void kill_port(struct object *port) {
    kernel_wake_all(&port->port.senders, DARWIN_KERN_SUCCESS);
    for (struct object *other = nullptr; port->send_onces && (other = object_after(other));)
        if (other->kind == OBJECT_SEND_ONCE && other->target == port)
            become_dead_name(other);
    notify(&port->port.no_senders_request, DARWIN_MACH_NOTIFY_SEND_ONCE, 0);
    while (port->port.first)
        message_destroy(queue_remove_first(port));
}

void object_kill(struct object *object) {
    object->sends_away++; // what its messages hold may be all that keeps it
    give_up_receive_right(object);
    become_dead_name(object);
    if (object->kind == OBJECT_PORT)
        kill_port(object);
    else if (object->kind == OBJECT_MEMORY)
        memory_entry_release(object->memory);
    right_spend((struct right){object->name});
}

void object_settle(struct object *object) {
    object->send_onces++; // a notification may spend the last right to the object
    if (!object->references && !object->has_receive_right)
        notify(&object->dead_name_request, DARWIN_MACH_NOTIFY_PORT_DELETED, object->name);
    object->send_onces--;
    if (object->references || object->sends_away)
        return;

    if (object->kind == OBJECT_SEND_ONCE) {
        struct object *target = object->target;
        object_free(object);
        if (--target->send_onces == 0 && target->is_dead)
            object_settle(target);
    } else if (object->is_dead) {
        if (!object->send_onces)
            object_free(object);
    } else if (object->kind == OBJECT_PORT) {
        notify(&object->port.no_senders_request, DARWIN_MACH_NOTIFY_NO_SENDERS,
               object->port.sends_made);
    } else if (object->kind != OBJECT_SET) {
        object_kill(object); // the kernel's own objects last as long as their send rights
    }
}
