// Ports, rights and messages.
#include "check.h"

#include <mach/mach.h>
#include <pthread.h>
#include <stddef.h>
#include <sys/event.h>
#include <unistd.h>

#define SELF mach_task_self()

struct message {
    mach_msg_header_t header;
    mach_msg_body_t body;
    mach_msg_port_descriptor_t port;
    mach_msg_ool_descriptor_t memory;
    mach_msg_max_trailer_t trailer;
};

static mach_port_t new_right(mach_port_right_t right) {
    mach_port_t name;
    CHECK_EQUAL(mach_port_allocate(SELF, right, &name), 0);
    return name;
}

static mach_port_t new_port() {
    mach_port_t name = new_right(MACH_PORT_RIGHT_RECEIVE);
    CHECK_EQUAL(mach_port_insert_right(SELF, name, name, MACH_MSG_TYPE_MAKE_SEND), 0);
    return name;
}

static mach_port_type_t type_of(mach_port_t name) {
    mach_port_type_t type = MACH_PORT_TYPE_NONE;
    mach_port_type(SELF, name, &type);
    return type;
}

static unsigned count_of(mach_port_t name, mach_port_right_t right) {
    mach_port_urefs_t count;
    CHECK_EQUAL(mach_port_get_refs(SELF, name, right, &count), 0);
    return count;
}

static unsigned count_names() {
    mach_port_name_array_t names;
    mach_port_type_array_t types;
    mach_msg_type_number_t count;
    CHECK_EQUAL(mach_port_names(SELF, &names, &count, &types, &count), 0);
    return count;
}

static kern_return_t send_id(mach_port_t port, int id) {
    mach_msg_header_t header = {MACH_MSG_TYPE_COPY_SEND, .msgh_remote_port = port, .msgh_id = id};
    return mach_msg(&header, MACH_SEND_MSG | MACH_SEND_TIMEOUT, sizeof header, 0, 0, 0, 0);
}

static kern_return_t receive(mach_port_t port, struct message *message, int options) {
    return mach_msg(&message->header, MACH_RCV_MSG | MACH_RCV_TIMEOUT | options, 0, sizeof *message,
                    port, 0, 0);
}

static int receive_id(mach_port_t port) {
    struct message message;
    kern_return_t error = receive(port, &message, 0);
    return error ? error : message.header.msgh_id;
}

static void check_rights() {
    mach_port_t port = new_port();
    CHECK_EQUAL(type_of(port), MACH_PORT_TYPE_SEND_RECEIVE);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_SEND, 2), 0);
    CHECK_EQUAL(mach_port_deallocate(SELF, port), 0);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_SEND, -3), KERN_INVALID_VALUE);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_RECEIVE, 1), KERN_INVALID_VALUE);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_PORT_SET, -1), KERN_INVALID_RIGHT);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_RECEIVE, -1), 0);
    CHECK_EQUAL(count_of(port, MACH_PORT_RIGHT_DEAD_NAME), 2);
    CHECK_EQUAL(send_id(port, 1), MACH_SEND_INVALID_DEST);
    CHECK_EQUAL(receive_id(port), MACH_RCV_INVALID_NAME);
    CHECK_EQUAL(mach_port_destroy(SELF, port), 0);
    CHECK_EQUAL(mach_port_deallocate(SELF, port), KERN_INVALID_NAME);
    CHECK_EQUAL(mach_port_deallocate(SELF, MACH_PORT_NULL), 0);
    CHECK_EQUAL(mach_port_deallocate(SELF, mach_thread_self()), 0);

    mach_port_options_t options = {MPO_INSERT_SEND_RIGHT | MPO_CONTEXT_AS_GUARD | MPO_QLIMIT, {1}};
    CHECK_EQUAL(mach_port_construct(SELF, &options, 77, &port), 0);
    CHECK(send_id(port, 1) == 0 && send_id(port, 2) == MACH_SEND_TIMED_OUT);
    CHECK_EQUAL(mach_port_destruct(SELF, port, -1, 77), 0);
    CHECK_EQUAL(type_of(port), MACH_PORT_TYPE_NONE);
}

static void check_queue() {
    mach_port_t port = new_port();
    for (int id = 0; id < MACH_PORT_QLIMIT_DEFAULT; id++)
        CHECK_EQUAL(send_id(port, id), 0);
    CHECK_EQUAL(send_id(port, 9), MACH_SEND_TIMED_OUT);
    mach_port_status_t status;
    mach_msg_type_number_t count = MACH_PORT_RECEIVE_STATUS_COUNT;
    CHECK_EQUAL(
        mach_port_get_attributes(SELF, port, MACH_PORT_RECEIVE_STATUS, (int *)&status, &count), 0);
    CHECK(status.mps_msgcount == 5 && status.mps_mscount == 1 && status.mps_srights);

    mach_msg_header_t small;
    int options = MACH_RCV_MSG | MACH_RCV_LARGE;
    CHECK_EQUAL(mach_msg(&small, options, 0, sizeof small, port, 0, 0), MACH_RCV_TOO_LARGE);
    CHECK_EQUAL(small.msgh_size, sizeof small);
    CHECK_EQUAL(receive_id(port), 0);
    CHECK_EQUAL(mach_msg(&small, MACH_RCV_MSG, 0, sizeof small, port, 0, 0), MACH_RCV_TOO_LARGE);

    struct message message;
    CHECK_EQUAL(mach_port_set_context(SELF, port, 42), 0);
    CHECK_EQUAL(receive(port, &message, MACH_RCV_TRAILER_ELEMENTS(MACH_RCV_TRAILER_CTX)), 0);
    mach_msg_context_trailer_t *trailer = (void *)(&message.header + 1);
    CHECK(message.header.msgh_id == 2 && message.header.msgh_local_port == port);
    CHECK(trailer->msgh_trailer_size == sizeof *trailer && trailer->msgh_context == 42);
    CHECK_EQUAL(trailer->msgh_audit.val[5], getpid());
    CHECK_EQUAL(mach_msg(&small, MACH_SEND_MSG, 8, 0, 0, 0, 0), MACH_SEND_MSG_TOO_SMALL);
    CHECK_EQUAL(mach_port_destroy(SELF, port), 0);
}

static kern_return_t send_complex(mach_port_t to, mach_port_t carried, int disposition) {
    struct message message = {
        {MACH_MSG_TYPE_COPY_SEND | MACH_MSGH_BITS_COMPLEX, offsetof(struct message, trailer), to},
        {2},
        {carried, .disposition = disposition},
        {"payload", .size = 8, .type = MACH_MSG_OOL_DESCRIPTOR}};
    return mach_msg_send(&message.header);
}

static void check_descriptors() {
    mach_port_t port = new_port(), carried = new_port();
    struct message message;
    CHECK_EQUAL(send_complex(port, carried, MACH_MSG_TYPE_MOVE_RECEIVE), 0);
    CHECK_EQUAL(type_of(carried), MACH_PORT_TYPE_SEND);
    CHECK_EQUAL(send_id(carried, 7), 0);
    CHECK_EQUAL(send_complex(port, carried, MACH_MSG_TYPE_MAKE_SEND), MACH_SEND_INVALID_RIGHT);
    CHECK_EQUAL(receive(port, &message, 0), 0);
    CHECK_STRING(message.memory.address, "payload");
    CHECK_EQUAL(receive_id(message.port.name), 7);

    CHECK_EQUAL(send_complex(port, carried, MACH_MSG_TYPE_MAKE_SEND), 0);
    CHECK_EQUAL(receive(port, &message, 0), 0);
    CHECK_EQUAL(message.port.disposition, MACH_MSG_TYPE_PORT_SEND);
    CHECK_EQUAL(count_of(carried, MACH_PORT_RIGHT_SEND), 2);
    mach_msg_destroy(&message.header);
    CHECK_EQUAL(count_of(carried, MACH_PORT_RIGHT_SEND), 1);

    CHECK_EQUAL(send_complex(port, carried, MACH_MSG_TYPE_MOVE_RECEIVE), 0);
    CHECK_EQUAL(mach_port_destroy(SELF, port), 0);
    CHECK_EQUAL(type_of(carried), MACH_PORT_TYPE_DEAD_NAME);
    CHECK_EQUAL(mach_port_deallocate(SELF, carried), 0);
}

static void check_sets() {
    mach_port_t set = new_right(MACH_PORT_RIGHT_PORT_SET), one = new_port(), two = new_port();
    CHECK(send_id(one, 1) == 0 && send_id(one, 3) == 0 && send_id(two, 2) == 0);
    CHECK_EQUAL(receive_id(set), MACH_RCV_TIMED_OUT);
    CHECK_EQUAL(mach_port_insert_member(SELF, one, set), 0);
    CHECK_EQUAL(mach_port_insert_member(SELF, one, set), KERN_ALREADY_IN_SET);
    CHECK_EQUAL(mach_port_move_member(SELF, two, set), 0);
    for (int id = 1; id <= 3; id++)
        CHECK_EQUAL(receive_id(set), id);
    CHECK_EQUAL(mach_port_extract_member(SELF, one, set), 0);
    CHECK_EQUAL(mach_port_extract_member(SELF, one, set), KERN_NOT_IN_SET);
    mach_port_name_array_t members;
    mach_msg_type_number_t count;
    CHECK_EQUAL(mach_port_get_set_status(SELF, set, &members, &count), 0);
    CHECK(count == 1 && members[0] == two);
    CHECK(!mach_port_destroy(SELF, set) && !mach_port_destroy(SELF, one));
    CHECK_EQUAL(mach_port_move_member(SELF, two, MACH_PORT_NULL), KERN_NOT_IN_SET);
    CHECK_EQUAL(mach_port_destroy(SELF, two), 0);
}

static void check_notifications() {
    mach_port_t inbox = new_right(MACH_PORT_RIGHT_RECEIVE), port = new_port(), previous, once;
    int how = MACH_MSG_TYPE_MAKE_SEND_ONCE;
    CHECK_EQUAL(mach_port_request_notification(SELF, port, MACH_NOTIFY_NO_SENDERS, 0, inbox, how,
                                               &previous),
                0);
    CHECK(previous == MACH_PORT_NULL && send_id(port, 1) == 0 && !mach_port_deallocate(SELF, port));
    CHECK_EQUAL(receive_id(inbox), MACH_RCV_TIMED_OUT); // the message holds a send right
    CHECK_EQUAL(receive_id(port), 1);
    CHECK_EQUAL(receive_id(inbox), MACH_NOTIFY_NO_SENDERS);

    CHECK_EQUAL(mach_port_insert_right(SELF, port, port, MACH_MSG_TYPE_MAKE_SEND), 0);
    CHECK_EQUAL(
        mach_port_request_notification(SELF, port, MACH_NOTIFY_DEAD_NAME, 0, inbox, how, &previous),
        0);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_RECEIVE, -1), 0);
    struct message message;
    CHECK_EQUAL(receive(inbox, &message, 0), 0);
    CHECK_EQUAL(((mach_dead_name_notification_t *)&message)->not_port, port);
    CHECK_EQUAL(mach_port_mod_refs(SELF, port, MACH_PORT_RIGHT_DEAD_NAME, -2), 0);

    mach_msg_type_name_t type;
    CHECK_EQUAL(mach_port_extract_right(SELF, inbox, how, &once, &type), 0);
    CHECK_EQUAL(type_of(once), MACH_PORT_TYPE_SEND_ONCE);
    CHECK_EQUAL(mach_port_deallocate(SELF, once), 0);
    CHECK_EQUAL(receive_id(inbox), MACH_NOTIFY_SEND_ONCE);
    CHECK_EQUAL(mach_port_destroy(SELF, inbox), 0);
}

static boolean_t double_id(mach_msg_header_t *request, mach_msg_header_t *reply) {
    mig_reply_setup(request, reply);
    ((mig_reply_error_t *)reply)->RetCode = 2 * request->msgh_id;
    return true;
}

static void *serve(void *port) {
    return (void *)(intptr_t)mach_msg_server(double_id, 256, *(mach_port_t *)port, 0);
}

static void call(mach_port_t server, mach_msg_header_t *request, size_t size, size_t capacity) {
    mach_port_t reply = mig_get_reply_port();
    request->msgh_bits |= MACH_MSGH_BITS(MACH_MSG_TYPE_COPY_SEND, MACH_MSG_TYPE_MAKE_SEND_ONCE);
    request->msgh_remote_port = server;
    request->msgh_local_port = reply;
    CHECK_EQUAL(mach_msg(request, MACH_SEND_MSG | MACH_RCV_MSG, size, capacity, reply, 0, 0), 0);
}

static void check_server() {
    mach_port_t port = new_port();
    pthread_t server;
    CHECK_EQUAL(pthread_create(&server, nullptr, serve, &port), 0);
    CHECK_EQUAL(send_id(port, 1), 0); // with no port to reply to
    for (int id = 0; id < 300; id++) {
        struct message message = {{.msgh_id = id}};
        call(port, &message.header, sizeof message.header, sizeof message);
        CHECK_EQUAL(message.header.msgh_id, id + 100);
        CHECK_EQUAL(((mig_reply_error_t *)&message)->RetCode, 2 * id);
    }
    CHECK_EQUAL(mach_port_destroy(SELF, port), 0);
    void *result;
    CHECK_EQUAL(pthread_join(server, &result), 0);
    CHECK((intptr_t)result == MACH_RCV_PORT_CHANGED || (intptr_t)result == MACH_RCV_INVALID_NAME);
}

static void check_request_to_kernel() {
    union {
        __Request__semaphore_create_t request;
        __Reply__semaphore_create_t reply;
        struct message room;
    } message = {.request = {{.msgh_id = 3418}, NDR_record, SYNC_POLICY_FIFO, 1}};
    call(SELF, &message.request.Head, sizeof message.request, sizeof message);
    CHECK_EQUAL(message.reply.Head.msgh_size, sizeof message.reply);
    CHECK_EQUAL(semaphore_wait(message.reply.semaphore.name), 0);
    CHECK_EQUAL(mach_port_deallocate(SELF, message.reply.semaphore.name), 0);
}

static void check_kqueue() {
    int queue = kqueue();
    mach_port_t port = new_port();
    struct message message;
    struct kevent64_s event = {port, EVFILT_MACHPORT, EV_ADD};
    const struct timespec at_once = {};
    CHECK_EQUAL(kevent64(queue, &event, 1, &event, 1, 0, &at_once), 0);
    CHECK(send_id(port, 1) == 0 && send_id(port, 2) == 0);
    CHECK(kevent64(queue, nullptr, 0, &event, 1, 0, nullptr) == 1 && event.data == port);

    event = (struct kevent64_s){port, EVFILT_MACHPORT, EV_ADD, MACH_RCV_MSG,
                                .ext = {(uintptr_t)&message, sizeof message}};
    CHECK_EQUAL(kevent64(queue, &event, 1, nullptr, 0, 0, nullptr), 0);
    for (int id = 1; id <= 2; id++) {
        CHECK_EQUAL(kevent64(queue, nullptr, 0, &event, 1, 0, nullptr), 1);
        CHECK(event.fflags == 0 && event.ext[1] == sizeof(mach_msg_empty_rcv_t));
        CHECK_EQUAL(message.header.msgh_id, id);
    }
    CHECK_EQUAL(kevent64(queue, nullptr, 0, &event, 1, 0, &at_once), 0);
    CHECK(close(queue) == 0 && mach_port_destroy(SELF, port) == 0);
}

// Any sequence of calls, on names of every kind and on stale ones, leaves nothing behind.
static void check_random_calls() {
    mach_port_t names[8] = {};
    srandom(5);
    for (int round = 0; round < 20000; round++) {
        mach_port_t *name = &names[random() % 8], other = names[random() % 8], got = 0;
        unsigned type, how = MACH_MSG_TYPE_MOVE_RECEIVE + random() % 6;
        struct message message;
        switch (random() % 9) {
        case 0:
            mach_port_destroy(SELF, *name);
            *name = random() % 5 ? new_port() : new_right(MACH_PORT_RIGHT_PORT_SET);
            break;
        case 1:
            mach_port_mod_refs(SELF, *name, random() % 5, (int)(random() % 3) - 1);
            break;
        case 2:
        case 3:
            message = (struct message){{MACH_MSGH_BITS(MACH_MSG_TYPE_MOVE_SEND + random() % 5,
                                                       MACH_MSG_TYPE_MAKE_SEND_ONCE) |
                                            MACH_MSGH_BITS_COMPLEX,
                                        0, *name, names[random() % 8]},
                                       {1},
                                       {other, .disposition = how}};
            if (other != *name)
                mach_msg(&message.header, MACH_SEND_MSG | MACH_SEND_TIMEOUT,
                         offsetof(struct message, memory), 0, 0, 0, 0);
            break;
        case 4:
        case 5:
            if (receive(*name, &message, 0) == 0)
                mach_msg_destroy(&message.header);
            break;
        case 6:
            mach_port_move_member(SELF, *name, other);
            break;
        case 7:
            mach_port_request_notification(
                SELF, *name, random() % 2 ? MACH_NOTIFY_DEAD_NAME : MACH_NOTIFY_NO_SENDERS,
                random() % 2, other, MACH_MSG_TYPE_MAKE_SEND_ONCE, &got);
            mach_port_deallocate(SELF, got);
            break;
        default:
            if (mach_port_extract_right(SELF, other, how, &got, &type) == 0 && got != other) {
                mach_port_destroy(SELF, *name);
                *name = got;
            }
        }
    }
    for (int i = 0; i < 8; i++)
        mach_port_destroy(SELF, names[i]);
}

int main() {
    mig_get_reply_port();
    unsigned names = count_names();
    check_rights();
    check_queue();
    check_descriptors();
    check_sets();
    check_notifications();
    check_server();
    check_request_to_kernel();
    check_kqueue();
    check_random_calls();
    CHECK_EQUAL(count_names(), names);

    CHECK_STRING(mach_error_string(KERN_SUCCESS), "(os/kern) successful");
    CHECK_STRING(mach_error_string(KERN_OPERATION_TIMED_OUT), "(os/kern) operation timed out");
    CHECK_STRING(mach_error_string(KERN_NOT_FOUND), "(os/kern) result not found");
    CHECK_STRING(mach_error_string(MACH_SEND_INVALID_DEST), "(ipc/send) invalid destination port");
    CHECK_STRING(mach_error_string(MACH_SEND_INVALID_HEADER), "(ipc/send) invalid msg-header");
    CHECK_STRING(mach_error_string(MACH_RCV_PORT_DIED), "(ipc/rcv) port died");
    CHECK_STRING(mach_error_string(MIG_SERVER_DIED), "(ipc/mig) server died");
    CHECK_STRING(mach_error_string(12345), "unknown error code");
}
