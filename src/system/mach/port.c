// The mach_port_* calls that make, count and destroy rights.
#include "system/mach/port.h"
#include "system/core/errors.h"
#include "system/mach/vm.h"

enum { MAX_REFERENCES = 0xffff };

darwin_kern_return_t enter_space(darwin_mach_port_t task) {
    kernel_lock();
    return task == MACH_TASK_NAME ? DARWIN_KERN_SUCCESS : DARWIN_MACH_SEND_INVALID_DEST;
}

darwin_kern_return_t find_receiver(darwin_mach_port_t name, enum object_kind kind,
                                   struct object **object) {
    *object = object_named(name);
    if (!*object && is_valid_name(name) && !is_permanent_name(name))
        return DARWIN_KERN_INVALID_NAME;
    return *object && (*object)->has_receive_right && (*object)->kind == kind
               ? DARWIN_KERN_SUCCESS
               : DARWIN_KERN_INVALID_RIGHT;
}

darwin_kern_return_t enter_port(darwin_mach_port_t task, darwin_mach_port_t name,
                                struct object **port) {
    darwin_kern_return_t error = enter_space(task);
    return error ? error : find_receiver(name, OBJECT_PORT, port);
}

static darwin_kern_return_t create(unsigned right, struct object **created) {
    bool is_dead = right == DARWIN_MACH_PORT_RIGHT_DEAD_NAME;
    bool is_set = right == DARWIN_MACH_PORT_RIGHT_PORT_SET;
    if (!is_dead && !is_set && right != DARWIN_MACH_PORT_RIGHT_RECEIVE)
        return DARWIN_KERN_INVALID_VALUE;
    struct object *object = *created = object_create(is_set ? OBJECT_SET : OBJECT_PORT);
    if (!object)
        return DARWIN_KERN_RESOURCE_SHORTAGE;
    object->is_dead = is_dead;
    object->references = is_dead;
    object->has_receive_right = !is_dead;
    object->port.limit = DARWIN_MACH_PORT_QLIMIT_DEFAULT;
    return DARWIN_KERN_SUCCESS;
}

darwin_kern_return_t darwin_mach_port_allocate(darwin_mach_port_t task, unsigned right,
                                               darwin_mach_port_t *name) {
    struct object *object;
    darwin_kern_return_t error = enter_space(task);
    if (!error && !(error = create(right, &object)))
        *name = object->name;
    return kernel_leave(error);
}

darwin_mach_port_t darwin_mach_reply_port() {
    darwin_mach_port_t name = DARWIN_MACH_PORT_NULL;
    darwin_mach_port_allocate(MACH_TASK_NAME, DARWIN_MACH_PORT_RIGHT_RECEIVE, &name);
    return name;
}

// The other options are about scheduling, or about defending against other tasks.
darwin_kern_return_t darwin_mach_port_construct(darwin_mach_port_t task,
                                                const struct darwin_mach_port_options *options,
                                                uint64_t context, darwin_mach_port_t *name) {
    if (options->flags & (DARWIN_MPO_SERVICE_PORT | DARWIN_MPO_CONNECTION_PORT))
        return DARWIN_KERN_INVALID_ARGUMENT; // for launchd and its services
    if (options->flags & DARWIN_MPO_QLIMIT && options->mpl > DARWIN_MACH_PORT_QLIMIT_MAX)
        return DARWIN_KERN_INVALID_VALUE;
    struct object *object;
    darwin_kern_return_t error = enter_space(task);
    if (error || (error = create(DARWIN_MACH_PORT_RIGHT_RECEIVE, &object)))
        return kernel_leave(error);
    object->port.context = context;
    object->port.is_guarded = options->flags & DARWIN_MPO_CONTEXT_AS_GUARD;
    if (options->flags & DARWIN_MPO_QLIMIT)
        object->port.limit = options->mpl;
    if (options->flags & DARWIN_MPO_INSERT_SEND_RIGHT)
        object->references = object->port.sends_made = 1;
    *name = object->name;
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

// The kind of right that `references` counts.
static unsigned counted_right(const struct object *object) {
    if (object->is_dead)
        return DARWIN_MACH_PORT_RIGHT_DEAD_NAME;
    return object->kind == OBJECT_SEND_ONCE ? DARWIN_MACH_PORT_RIGHT_SEND_ONCE
                                            : DARWIN_MACH_PORT_RIGHT_SEND;
}

static unsigned count_of(const struct object *object, unsigned right) {
    if (right == counted_right(object))
        return object->references;
    return object->has_receive_right &&
           right == (object->kind == OBJECT_SET ? DARWIN_MACH_PORT_RIGHT_PORT_SET
                                                : DARWIN_MACH_PORT_RIGHT_RECEIVE);
}

static uint32_t type_of(const struct object *object) {
    uint32_t type = 0;
    for (unsigned right = 0; right < DARWIN_MACH_PORT_RIGHT_NUMBER; right++)
        type |= count_of(object, right) ? DARWIN_MACH_PORT_TYPE_SEND << right : 0;
    return type;
}

static void drop_references(struct object *object, unsigned count) {
    object->references -= count;
    object->sends_away++;
    right_destroy((struct right){object->name, object->kind == OBJECT_SEND_ONCE
                                                   ? DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE
                                                   : DARWIN_MACH_MSG_TYPE_MOVE_SEND});
}

static void destroy_receiver(struct object *object) {
    if (object->kind == OBJECT_PORT && object->port.is_guarded)
        stop_program("EXC_GUARD: the guarded port %#x may not be destroyed", object->name);
    object_kill(object);
}

static darwin_kern_return_t change_count(struct object *object, unsigned right, int delta) {
    long count = count_of(object, right);
    bool is_single = right != DARWIN_MACH_PORT_RIGHT_SEND && !object->is_dead;
    if (!count)
        return DARWIN_KERN_INVALID_RIGHT;
    if (count + delta < 0 || (is_single && delta > 0))
        return DARWIN_KERN_INVALID_VALUE;
    if (delta > 0)
        object->references = count + delta < MAX_REFERENCES ? count + delta : MAX_REFERENCES;
    else if (delta < 0 && right == counted_right(object))
        drop_references(object, -delta);
    else if (delta < 0)
        destroy_receiver(object);
    return DARWIN_KERN_SUCCESS;
}

// Takes the lock. A name that is not counted gets `stand_in`, which has rights to spare.
static darwin_kern_return_t enter_name(darwin_mach_port_t task, darwin_mach_port_t name,
                                       struct object *stand_in, struct object **object) {
    darwin_kern_return_t error = enter_space(task);
    *stand_in = (struct object){.is_dead = !is_valid_name(name), .references = 1};
    *object = stand_in->is_dead || is_permanent_name(name) ? stand_in : object_named(name);
    return error || *object ? error : DARWIN_KERN_INVALID_NAME;
}

darwin_kern_return_t darwin_mach_port_mod_refs(darwin_mach_port_t task, darwin_mach_port_t name,
                                               unsigned right, int delta) {
    if (right >= DARWIN_MACH_PORT_RIGHT_NUMBER)
        return DARWIN_KERN_INVALID_VALUE;
    struct object stand_in, *object;
    darwin_kern_return_t error = enter_name(task, name, &stand_in, &object);
    if (!error && (object != &stand_in || right != DARWIN_MACH_PORT_RIGHT_SEND))
        error = change_count(object, right, delta);
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_deallocate(darwin_mach_port_t task, darwin_mach_port_t name) {
    if (task == MACH_TASK_NAME && is_permanent_name(name))
        return DARWIN_KERN_SUCCESS;
    struct object stand_in, *object;
    darwin_kern_return_t error = enter_name(task, name, &stand_in, &object);
    return kernel_leave(error ? error : change_count(object, counted_right(object), -1));
}

darwin_kern_return_t darwin_mach_port_destroy(darwin_mach_port_t task, darwin_mach_port_t name) {
    struct object stand_in, *object;
    darwin_kern_return_t error = enter_name(task, name, &stand_in, &object);
    if (error)
        return kernel_leave(error);
    bool is_receiver = object->has_receive_right;
    if (object->references)
        drop_references(object, object->references);
    if (is_receiver)
        destroy_receiver(object);
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_mach_port_destruct(darwin_mach_port_t task, darwin_mach_port_t name,
                                               int send_delta, uint64_t guard) {
    struct object *port;
    darwin_kern_return_t error = enter_port(task, name, &port);
    if (!error && send_delta)
        error = send_delta > 0 ? DARWIN_KERN_INVALID_VALUE
                               : change_count(port, DARWIN_MACH_PORT_RIGHT_SEND, send_delta);
    if (!error) {
        port->port.is_guarded &= port->port.context != guard;
        destroy_receiver(port);
    }
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_get_refs(darwin_mach_port_t task, darwin_mach_port_t name,
                                               unsigned right, unsigned *count) {
    if (right >= DARWIN_MACH_PORT_RIGHT_NUMBER)
        return DARWIN_KERN_INVALID_VALUE;
    struct object stand_in, *object;
    darwin_kern_return_t error = enter_name(task, name, &stand_in, &object);
    if (!error)
        *count = count_of(object, right);
    return kernel_leave(error);
}

darwin_kern_return_t darwin_mach_port_type(darwin_mach_port_t task, darwin_mach_port_t name,
                                           uint32_t *type) {
    if (name == DARWIN_MACH_PORT_NULL)
        return DARWIN_KERN_INVALID_NAME;
    struct object stand_in, *object;
    darwin_kern_return_t error = enter_name(task, name, &stand_in, &object);
    if (!error)
        *type = type_of(object);
    return kernel_leave(error);
}

// Of the names that are not counted, it lists only the task's.
darwin_kern_return_t darwin_mach_port_names(darwin_mach_port_t task, darwin_mach_port_t **names,
                                            unsigned *name_count, uint32_t **types,
                                            unsigned *type_count) {
    darwin_kern_return_t error = enter_space(task);
    if (error)
        return kernel_leave(error);
    unsigned count = 1;
    for (struct object *object = nullptr; (object = object_after(object));)
        count += type_of(object) != 0;
    *names = vm_allocate_array(count, sizeof **names);
    *types = vm_allocate_array(count, sizeof **types);
    if (!*names || !*types)
        return kernel_leave(DARWIN_KERN_RESOURCE_SHORTAGE);
    *name_count = *type_count = count;
    **names = MACH_TASK_NAME;
    **types = DARWIN_MACH_PORT_TYPE_SEND;
    unsigned filled = 1;
    for (struct object *object = nullptr; (object = object_after(object));) {
        if (type_of(object)) {
            (*names)[filled] = object->name;
            (*types)[filled++] = type_of(object);
        }
    }
    return kernel_leave(DARWIN_KERN_SUCCESS);
}

darwin_kern_return_t darwin_mach_port_extract_right(darwin_mach_port_t task,
                                                    darwin_mach_port_t name, unsigned disposition,
                                                    darwin_mach_port_t *extracted, unsigned *type) {
    struct right right;
    darwin_kern_return_t error = enter_space(task);
    if (!error && !(error = right_take(name, disposition, &right))) {
        *extracted = right_give(right);
        *type = right.type;
    }
    return kernel_leave(error);
}

// A port has one name in a task, and that is the only one under which a right to it can go.
darwin_kern_return_t darwin_mach_port_insert_right(darwin_mach_port_t task, darwin_mach_port_t name,
                                                   darwin_mach_port_t source,
                                                   unsigned disposition) {
    if (!is_valid_name(name) || !right_type(disposition))
        return DARWIN_KERN_INVALID_VALUE;
    if (!is_valid_name(source))
        return DARWIN_KERN_INVALID_CAPABILITY;
    if (right_type(disposition) == DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE && name != source)
        stop_program("mach_port_insert_right: a send-once right cannot be given a chosen name");
    if (name != source || disposition == DARWIN_MACH_MSG_TYPE_MAKE_SEND_ONCE)
        return name == source ? DARWIN_KERN_NAME_EXISTS : DARWIN_KERN_RIGHT_EXISTS;
    unsigned type;
    darwin_kern_return_t error =
        darwin_mach_port_extract_right(task, name, disposition, &name, &type);
    bool lacks_right = error == DARWIN_KERN_INVALID_NAME || error == DARWIN_KERN_INVALID_RIGHT;
    return lacks_right ? DARWIN_KERN_INVALID_CAPABILITY : error;
}
