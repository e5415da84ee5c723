// There is no launchd, so every connection is like one to a service that macOS does not have: it is
// made, and then found invalid.
#include "system/blocks/blocks.h"
#include "system/core/errors.h"
#include "system/dispatch/queue.h"
#include "system/xpc/xpc.h"

static const char description_key[] = "XPCErrorDescription";
const char *const darwin__xpc_error_key_description = description_key;

#define DEFINE_ERROR(name, text) \
    struct xpc_value darwin__xpc_error_##name = { \
        GLOBAL_OBJECT, &darwin__xpc_type_error, .count = 1, \
        .entries = &(struct xpc_entry){ \
            description_key, \
            &(struct xpc_value){GLOBAL_OBJECT, &darwin__xpc_type_string, text, sizeof(text)}}}

DEFINE_ERROR(connection_interrupted, "Connection interrupted");
DEFINE_ERROR(connection_invalid, "Connection invalid");
DEFINE_ERROR(termination_imminent, "Termination imminent");

struct connection {
    struct xpc_value value;
    struct block *_Atomic handler; // until it has had its one event
};

static void destroy_connection(struct object *object) {
    darwin__Block_release(((struct connection *)object)->handler);
}

struct connection *darwin_xpc_connection_create_mach_service(const char *name,
                                                             struct queue *queue) {
    static const struct object_type counted = {destroy_connection};
    if (!name)
        stop_program("xpc_connection_create: anonymous listeners are not supported");
    struct connection *connection = new_object(&counted, sizeof *connection, queue);
    connection->value.type = &darwin__xpc_type_connection;
    return connection;
}

void darwin_xpc_connection_set_event_handler(struct connection *connection, const void *handler) {
    darwin__Block_release(atomic_exchange(&connection->handler, darwin__Block_copy(handler)));
}

static void call_and_release_handler(void *context) {
    struct block *handler = context;
    void (*invoke)(struct block *, struct xpc_value *) = handler->invoke;
    invoke(handler, &darwin__xpc_error_connection_invalid);
    darwin__Block_release(handler);
}

static void report_invalid(struct connection *connection, struct queue *queue, void *handler) {
    queue = queue ? queue : or_default_queue(connection->value.object.target);
    darwin_dispatch_async_f(queue, handler, call_and_release_handler);
}

// Cancelling ends in the same event.
void darwin_xpc_connection_activate(struct connection *connection) {
    struct block *handler = atomic_exchange(&connection->handler, nullptr);
    if (handler)
        report_invalid(connection, nullptr, handler);
}

// The event handler is how the sender learns that the message was lost.
void darwin_xpc_connection_send_message() {}

void darwin_xpc_connection_send_message_with_reply(struct connection *connection,
                                                   const struct xpc_value *, struct queue *queue,
                                                   const void *handler) {
    report_invalid(connection, queue, darwin__Block_copy(handler));
}

struct xpc_value *darwin_xpc_connection_send_message_with_reply_sync() {
    return &darwin__xpc_error_connection_invalid;
}
