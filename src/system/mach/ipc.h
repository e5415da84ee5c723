// Mach's ports and messages, within this one task. Safe in a signal handler.
#pragma once

#include "system/mach/ipc_abi.h"
#include "system/mach/mach.h"

typedef struct darwin_mach_msg_header_t message_header;

// A header's bits say how its two ports are passed.
static inline uint32_t header_bits(unsigned remote, unsigned local) { return remote | local << 8; }

static inline unsigned remote_disposition(const message_header *header) {
    return header->msgh_bits & DARWIN_MACH_MSGH_BITS_REMOTE_MASK;
}

static inline unsigned local_disposition(const message_header *header) {
    return header->msgh_bits >> 8 & DARWIN_MACH_MSGH_BITS_REMOTE_MASK;
}

static inline bool is_valid_name(darwin_mach_port_t name) {
    return name != DARWIN_MACH_PORT_NULL && name != DARWIN_MACH_PORT_DEAD;
}

darwin_kern_return_t darwin_mach_port_allocate(darwin_mach_port_t task, unsigned right,
                                               darwin_mach_port_t *name);
darwin_kern_return_t darwin_mach_port_deallocate(darwin_mach_port_t task, darwin_mach_port_t name);
darwin_kern_return_t darwin_mach_port_destroy(darwin_mach_port_t task, darwin_mach_port_t name);
darwin_kern_return_t darwin_mach_port_mod_refs(darwin_mach_port_t task, darwin_mach_port_t name,
                                               unsigned right, int delta);
darwin_kern_return_t darwin_mach_port_insert_right(darwin_mach_port_t task, darwin_mach_port_t name,
                                                   darwin_mach_port_t source, unsigned disposition);
darwin_mach_port_t darwin_mach_reply_port();

darwin_kern_return_t darwin_mach_msg(message_header *message, int options, uint32_t send_size,
                                     uint32_t receive_size, darwin_mach_port_t receive_name,
                                     uint32_t milliseconds, darwin_mach_port_t notify);
darwin_kern_return_t darwin_mach_msg_overwrite(message_header *message, int options,
                                               uint32_t send_size, uint32_t receive_size,
                                               darwin_mach_port_t receive_name,
                                               uint32_t milliseconds, darwin_mach_port_t notify,
                                               message_header *receive_buffer);
void darwin_mach_msg_destroy(message_header *message);

// A receive's options say how many of the trailer's fields it wants.
uint32_t mach_trailer_size(int options);

extern struct darwin_NDR_record_t darwin_NDR_record;
void darwin_mig_reply_setup(const message_header *request, struct darwin_mig_reply_error_t *reply);

// Serves a message that is addressed to the task, the host or a thread.
darwin_kern_return_t mach_serve_kernel_request(const message_header *request, uint32_t size);

// Who this task is: the eight words of an audit_token_t.
void mach_audit_token(uint32_t token[8]);

// `ring` is called, under the kernel's lock, whenever the port or set may have gained a message.
struct mach_watch {
    struct mach_watch *next;
    darwin_mach_port_t name;
    void (*ring)(struct mach_watch *watch);
};

darwin_kern_return_t mach_start_watching(struct mach_watch *watch);
void mach_stop_watching(struct mach_watch *watch);

// The member port that a receive would take from next, or MACH_PORT_NULL.
darwin_mach_port_t mach_port_with_message(darwin_mach_port_t name);
