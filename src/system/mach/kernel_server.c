// A program that does without libSystem sends the kernel its MIG requests itself. These are the
// ones that a threading runtime needs; the ids and layouts are those of <mach/task.h>.
#include "system/core/errors.h"
#include "system/mach/ipc.h"
#include "system/mach/semaphore.h"

enum { SEMAPHORE_CREATE = 3418, SEMAPHORE_DESTROY = 3419 };

struct message_with_port {
    message_header header;
    uint32_t descriptor_count;
    struct darwin_mach_msg_port_descriptor_t port;
};

struct semaphore_create_request {
    message_header header;
    struct darwin_NDR_record_t ndr;
    int policy, value;
};

union reply {
    struct darwin_mig_reply_error_t plain;
    struct message_with_port with_port;
};

static void create_semaphore(const struct semaphore_create_request *request, union reply *reply) {
    darwin_mach_port_t name;
    reply->plain.RetCode = darwin_semaphore_create(request->header.msgh_remote_port, &name,
                                                   request->policy, request->value);
    if (reply->plain.RetCode)
        return;
    reply->with_port = (struct message_with_port){
        reply->plain.Head, 1, {name, .disposition = DARWIN_MACH_MSG_TYPE_MOVE_SEND}};
    reply->with_port.header.msgh_bits |= DARWIN_MACH_MSGH_BITS_COMPLEX;
    reply->with_port.header.msgh_size = sizeof reply->with_port;
}

darwin_kern_return_t mach_serve_kernel_request(const message_header *request, uint32_t size) {
    // The reply goes to the sender's local port, by whatever disposition the sender chose.
    message_header received = {local_disposition(request), size, request->msgh_local_port,
                               .msgh_id = request->msgh_id};
    union reply reply;
    darwin_mig_reply_setup(&received, &reply.plain);
    if (request->msgh_id == SEMAPHORE_CREATE && size == sizeof(struct semaphore_create_request))
        create_semaphore((const void *)request, &reply);
    else if (request->msgh_id == SEMAPHORE_DESTROY && size == sizeof(struct message_with_port))
        reply.plain.RetCode = darwin_semaphore_destroy(
            request->msgh_remote_port, ((const struct message_with_port *)request)->port.name);
    else
        stop_program("mach_msg: request %d to the kernel is not supported", request->msgh_id);

    if (is_valid_name(request->msgh_local_port) &&
        darwin_mach_msg(&reply.plain.Head, DARWIN_MACH_SEND_MSG, reply.plain.Head.msgh_size, 0, 0,
                        0, 0))
        return DARWIN_MACH_SEND_INVALID_REPLY;
    return DARWIN_KERN_SUCCESS;
}
