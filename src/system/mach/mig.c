// What the code that MIG generates calls, on both sides of a request.
#include "system/mach/ipc.h"
#include "system/mach/kernel.h"
#include "system/mach/vm.h"

#include <pthread.h>
#include <string.h>

enum { REPLY_ID_OFFSET = 100, LITTLE_ENDIAN_INTEGERS = 1 };

struct darwin_NDR_record_t darwin_NDR_record = {.int_rep = LITTLE_ENDIAN_INTEGERS};

// A thread keeps its reply port until it ends, or finds itself in a fork's child.
static thread_local darwin_mach_port_t reply_port;
static thread_local unsigned reply_port_epoch;
static pthread_key_t reply_port_key;

void darwin_mig_dealloc_reply_port() {
    if (reply_port_epoch == kernel_epoch())
        darwin_mach_port_destroy(MACH_TASK_NAME, reply_port);
    reply_port = DARWIN_MACH_PORT_NULL;
}

static void drop_reply_port(void *) { darwin_mig_dealloc_reply_port(); }

static void create_reply_port_key() { pthread_key_create(&reply_port_key, drop_reply_port); }

darwin_mach_port_t darwin_mig_get_reply_port() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!reply_port || reply_port_epoch != kernel_epoch()) {
        reply_port = darwin_mach_reply_port();
        reply_port_epoch = kernel_epoch();
        pthread_once(&once, create_reply_port_key);
        pthread_setspecific(reply_port_key, &reply_port);
    }
    return reply_port;
}

void darwin_mig_put_reply_port() {}

// A voucher lends one task's priority to another. Ours never has one to put in a message or adopt.
uintptr_t darwin_voucher_mach_msg_set() { return 0; }

void darwin_mig_allocate(uintptr_t *address, size_t size) {
    *address = (uintptr_t)vm_allocate_array(size, 1);
}

void darwin_mig_deallocate(uintptr_t address, size_t size) {
    darwin_vm_deallocate(MACH_TASK_NAME, address, size);
}

// Returns how much it wrote, with the NUL.
int darwin_mig_strncpy(char *target, const char *source, int capacity) {
    if (capacity <= 0)
        return 0;
    size_t length = strnlen(source, capacity - 1);
    *(char *)mempcpy(target, source, length) = '\0';
    return length + 1;
}

int darwin_mig_strncpy_zerofill(char *target, const char *source, int capacity) {
    int written = darwin_mig_strncpy(target, source, capacity);
    if (written)
        memset(target + written, 0, capacity - written);
    return written;
}

void darwin_mig_reply_setup(const message_header *request, struct darwin_mig_reply_error_t *reply) {
    *reply = (struct darwin_mig_reply_error_t){{remote_disposition(request), sizeof *reply,
                                                request->msgh_remote_port,
                                                .msgh_id = request->msgh_id + REPLY_ID_OFFSET},
                                               darwin_NDR_record,
                                               DARWIN_MIG_BAD_ID};
}

typedef int demultiplexer(message_header *request, message_header *reply);

// A routine that fails leaves the request's rights and memory to its caller.
static darwin_kern_return_t answer(demultiplexer *serve, message_header *request,
                                   struct darwin_mig_reply_error_t *reply, int options) {
    serve(request, &reply->Head);
    if (!(reply->Head.msgh_bits & DARWIN_MACH_MSGH_BITS_COMPLEX) && reply->RetCode) {
        if (reply->RetCode == DARWIN_MIG_NO_REPLY)
            return DARWIN_KERN_SUCCESS;
        request->msgh_remote_port = DARWIN_MACH_PORT_NULL;
        darwin_mach_msg_destroy(request);
    }
    // No client may stall the server, by dying or with a full queue. Some want no reply.
    options |= DARWIN_MACH_SEND_MSG | DARWIN_MACH_SEND_TIMEOUT;
    darwin_kern_return_t error = DARWIN_MACH_SEND_INVALID_DEST;
    if (reply->Head.msgh_remote_port)
        error = darwin_mach_msg(&reply->Head, options, reply->Head.msgh_size, 0, 0, 0, 0);
    if (error != DARWIN_MACH_SEND_INVALID_DEST && error != DARWIN_MACH_SEND_TIMED_OUT)
        return error;
    darwin_mach_msg_destroy(&reply->Head);
    return DARWIN_KERN_SUCCESS;
}

// With MACH_RCV_LARGE the buffers grow to fit a request.
darwin_kern_return_t darwin_mach_msg_server_once(demultiplexer *serve, uint32_t max_size,
                                                 darwin_mach_port_t name, int options) {
    options &= ~(DARWIN_MACH_SEND_MSG | DARWIN_MACH_RCV_MSG);
    darwin_kern_return_t error;
    do {
        size_t size = darwin_page_ceiling(max_size + sizeof(struct darwin_mach_msg_mac_trailer_t));
        message_header *request = vm_allocate_array(2, size);
        if (!request)
            return DARWIN_KERN_RESOURCE_SHORTAGE;
        error = darwin_mach_msg(request, options | DARWIN_MACH_RCV_MSG, 0, size, name, 0, 0);
        max_size = request->msgh_size;
        if (!error)
            error = answer(serve, request, (void *)((char *)request + size), options);
        darwin_vm_deallocate(MACH_TASK_NAME, (uintptr_t)request, 2 * size);
    } while (error == DARWIN_MACH_RCV_TOO_LARGE && options & DARWIN_MACH_RCV_LARGE);
    return error;
}

darwin_kern_return_t darwin_mach_msg_server(demultiplexer *serve, uint32_t max_size,
                                            darwin_mach_port_t name, int options) {
    darwin_kern_return_t error;
    do
        error = darwin_mach_msg_server_once(serve, max_size, name, options);
    while (!error || error == DARWIN_MACH_RCV_TOO_LARGE);
    return error;
}
