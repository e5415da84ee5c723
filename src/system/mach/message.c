// mach_msg. Whoever waits here starts over when woken, since the port may be gone by then.
#include "system/mach/queue.h"

#include <string.h>
#include <unistd.h>

// What one half of a call does about waiting.
struct patience {
    uint64_t deadline;
    darwin_kern_return_t timed_out, interrupted; // the second is 0 to carry on after a signal
};

static uint64_t deadline_if(bool has_timeout, uint64_t milliseconds) {
    return has_timeout ? kernel_deadline_after(milliseconds * NANOSECONDS_PER_MILLISECOND)
                       : NO_DEADLINE;
}

// Has the lock again if it returns 0.
static darwin_kern_return_t wait_in(struct kernel_queue *queue, const struct patience *patience) {
    darwin_kern_return_t result = kernel_unlock_and_wait(queue, patience->deadline);
    if (result == DARWIN_KERN_OPERATION_TIMED_OUT)
        result = patience->timed_out;
    else if (result == DARWIN_KERN_ABORTED)
        result = patience->interrupted;
    if (!result)
        kernel_lock();
    return result;
}

static bool is_send_disposition(unsigned disposition) {
    return right_type(disposition) && disposition != DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE;
}

static darwin_kern_return_t check_header(const message_header *header, uint32_t size) {
    if (size < sizeof *header || size % sizeof(uint32_t))
        return DARWIN_MACH_SEND_MSG_TOO_SMALL;
    unsigned reply = local_disposition(header);
    if (!is_send_disposition(remote_disposition(header)) ||
        (reply ? !is_send_disposition(reply) : header->msgh_local_port))
        return DARWIN_MACH_SEND_INVALID_HEADER;
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t find_destination(const message_header *header, struct object **port) {
    struct object *object = object_named(header->msgh_remote_port);
    if (!object || object->is_dead || right_check(object->name, remote_disposition(header)) ||
        destination_of(object)->kind != OBJECT_PORT)
        return DARWIN_MACH_SEND_INVALID_DEST;
    *port = destination_of(object);
    return right_check(header->msgh_local_port, local_disposition(header))
               ? DARWIN_MACH_SEND_INVALID_REPLY
               : DARWIN_KERN_SUCCESS;
}

// The receiver sees the two ports the other way round. Where both have one name, a right is copied
// before another is moved.
static darwin_kern_return_t take_header(message_header *header) {
    struct right destination, reply;
    bool reply_first = remote_disposition(header) == DARWIN_MACH_MSG_TYPE_MOVE_SEND;
    bool failed =
        reply_first && right_take(header->msgh_local_port, local_disposition(header), &reply);
    failed |= right_take(header->msgh_remote_port, remote_disposition(header), &destination);
    failed |=
        !reply_first && right_take(header->msgh_local_port, local_disposition(header), &reply);
    header->msgh_bits &= DARWIN_MACH_MSGH_BITS_COMPLEX;
    header->msgh_bits |= header_bits(reply.type, destination.type);
    header->msgh_remote_port = reply.name;
    header->msgh_local_port = destination.name;
    if (failed)
        header->msgh_bits &= ~DARWIN_MACH_MSGH_BITS_COMPLEX;
    return failed ? DARWIN_MACH_SEND_INVALID_REPLY : DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t enqueue(struct object *port, const message_header *header,
                                    uint32_t size) {
    struct message *message = message_create(header, size);
    if (!message)
        return DARWIN_MACH_SEND_NO_BUFFER;
    darwin_kern_return_t error = take_header(&message->header);
    if (error || (error = body_take(&message->header)))
        message_destroy(message);
    else
        queue_append(port, message);
    return error;
}

static darwin_kern_return_t send_message(const message_header *header, uint32_t size,
                                         const struct patience *patience) {
    darwin_kern_return_t error = check_header(header, size);
    if (error)
        return error;
    if (is_permanent_name(header->msgh_remote_port))
        return mach_serve_kernel_request(header, size);
    // A send-once right never has to wait for room.
    bool is_once = right_type(remote_disposition(header)) == DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE;
    kernel_lock();
    do {
        struct object *port;
        if ((error = find_destination(header, &port)))
            return kernel_leave(error);
        if (is_once || port->port.length < port->port.limit ||
            (!port->port.length && port->waiters.first))
            return kernel_leave(enqueue(port, header, size));
        error = wait_in(&port->port.senders, patience);
    } while (!error);
    return error;
}

void mach_audit_token(uint32_t token[8]) {
    const uint32_t words[8] = {getuid(), geteuid(), getegid(), getuid(), getgid(), getpid()};
    memcpy(token, words, sizeof words);
}

typedef struct darwin_mach_msg_mac_trailer_t trailer;

uint32_t mach_trailer_size(int options) {
    static const uint8_t sizes[] = {offsetof(trailer, msgh_seqno), offsetof(trailer, msgh_sender),
                                    offsetof(trailer, msgh_audit), offsetof(trailer, msgh_context),
                                    offsetof(trailer, msgh_ad)};
    unsigned elements = (options & DARWIN_MACH_RCV_TRAILER_MASK) >> 24;
    return elements < sizeof sizes ? sizes[elements] : sizeof(trailer);
}

static void write_trailer(void *place, uint32_t size, struct port *port) {
    trailer whole = {.msgh_trailer_size = size,
                     .msgh_seqno = port->sequence_number++,
                     .msgh_context = port->context};
    if (size > offsetof(trailer, msgh_sender)) {
        mach_audit_token(whole.msgh_audit);
        memcpy(whole.msgh_sender, &whole.msgh_audit[1], sizeof whole.msgh_sender);
    }
    memcpy(place, &whole, size);
}

// With MACH_RCV_LARGE the message stays for another try.
static darwin_kern_return_t refuse_too_large(struct object *port, message_header *buffer,
                                             uint32_t capacity, int options) {
    bool keep = options & DARWIN_MACH_RCV_LARGE;
    if (capacity >= offsetof(message_header, msgh_remote_port))
        buffer->msgh_size = port->port.first->header.msgh_size;
    if (capacity >= offsetof(message_header, msgh_voucher_port) &&
        (!keep || options & DARWIN_MACH_RCV_LARGE_IDENTITY))
        buffer->msgh_local_port = port->name;
    if (!keep)
        message_destroy(queue_remove_first(port));
    return DARWIN_MACH_RCV_TOO_LARGE;
}

static darwin_kern_return_t dequeue(struct object *port, message_header *buffer, uint32_t capacity,
                                    int options) {
    message_header *header = &port->port.first->header;
    if ((uint64_t)header->msgh_size + mach_trailer_size(options) > capacity)
        return refuse_too_large(port, buffer, capacity, options);
    struct message *message = queue_remove_first(port);
    right_spend((struct right){header->msgh_local_port});
    header->msgh_local_port = port->name;
    header->msgh_remote_port =
        right_give((struct right){header->msgh_remote_port, remote_disposition(header)});
    body_give(header);
    memcpy(buffer, header, header->msgh_size);
    write_trailer((char *)buffer + header->msgh_size, mach_trailer_size(options), &port->port);
    message_free(message);
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t receive_message(darwin_mach_port_t name, message_header *buffer,
                                            uint32_t capacity, int options,
                                            const struct patience *patience) {
    darwin_kern_return_t error;
    kernel_lock();
    do {
        struct object *object = object_named(name);
        if (!object || !object->has_receive_right)
            return kernel_leave(DARWIN_MACH_RCV_INVALID_NAME);
        struct object *port = queue_ready_port(object);
        if (port)
            return kernel_leave(dequeue(port, buffer, capacity, options));
        if (object->kind == OBJECT_PORT) // with a limit of 0, senders wait for a receiver
            kernel_wake_all(&object->port.senders, DARWIN_KERN_SUCCESS);
        error = wait_in(&object->waiters, patience);
    } while (!error);
    return error;
}

darwin_kern_return_t darwin_mach_msg_overwrite(message_header *message, int options,
                                               uint32_t send_size, uint32_t receive_size,
                                               darwin_mach_port_t receive_name,
                                               uint32_t milliseconds,
                                               [[maybe_unused]] darwin_mach_port_t priority_hint,
                                               message_header *receive_buffer) {
    darwin_kern_return_t error = DARWIN_KERN_SUCCESS;
    if (options & DARWIN_MACH_SEND_MSG) {
        struct patience patience = {
            deadline_if(options & DARWIN_MACH_SEND_TIMEOUT, milliseconds),
            DARWIN_MACH_SEND_TIMED_OUT,
            options & DARWIN_MACH_SEND_INTERRUPT ? DARWIN_MACH_SEND_INTERRUPTED : 0};
        error = send_message(message, send_size, &patience);
    }
    if (!error && options & DARWIN_MACH_RCV_MSG) {
        struct patience patience = {
            deadline_if(options & DARWIN_MACH_RCV_TIMEOUT, milliseconds), DARWIN_MACH_RCV_TIMED_OUT,
            options & DARWIN_MACH_RCV_INTERRUPT ? DARWIN_MACH_RCV_INTERRUPTED : 0};
        error = receive_message(receive_name, receive_buffer ? receive_buffer : message,
                                receive_size, options, &patience);
    }
    return error;
}

darwin_kern_return_t darwin_mach_msg(message_header *message, int options, uint32_t send_size,
                                     uint32_t receive_size, darwin_mach_port_t receive_name,
                                     uint32_t milliseconds, darwin_mach_port_t notify) {
    return darwin_mach_msg_overwrite(message, options, send_size, receive_size, receive_name,
                                     milliseconds, notify, nullptr);
}

darwin_kern_return_t darwin_mach_msg_send(message_header *message) {
    return darwin_mach_msg(message, DARWIN_MACH_SEND_MSG, message->msgh_size, 0, 0, 0, 0);
}

darwin_kern_return_t darwin_mach_msg_receive(message_header *message) {
    return darwin_mach_msg(message, DARWIN_MACH_RCV_MSG, 0, message->msgh_size,
                           message->msgh_local_port, 0, 0);
}
