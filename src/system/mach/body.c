// The descriptors of a complex message, which carry rights and out-of-line memory.
#include "system/mach/queue.h"
#include "system/mach/vm.h"

typedef struct darwin_mach_msg_port_descriptor_t port_descriptor;
typedef struct darwin_mach_msg_ool_ports_descriptor_t memory_descriptor;

// Both kinds keep their disposition and type in the same place.
union descriptor {
    port_descriptor port;
    memory_descriptor memory;
};

static uint32_t *descriptor_count(message_header *header) { return (uint32_t *)(header + 1); }

static union descriptor *first_descriptor(message_header *header) {
    return (union descriptor *)(descriptor_count(header) + 1);
}

static bool has_memory(const union descriptor *descriptor) {
    return descriptor->port.type != DARWIN_MACH_MSG_PORT_DESCRIPTOR;
}

static union descriptor *next_descriptor(union descriptor *descriptor) {
    size_t size = has_memory(descriptor) ? sizeof(memory_descriptor) : sizeof(port_descriptor);
    return (union descriptor *)((char *)descriptor + size);
}

static size_t memory_size(const memory_descriptor *memory) {
    bool holds_ports = memory->type == DARWIN_MACH_MSG_OOL_PORTS_DESCRIPTOR;
    return memory->count * (holds_ports ? sizeof(darwin_mach_port_t) : 1);
}

struct names {
    darwin_mach_port_t *start;
    size_t count;
};

static struct names names_in(union descriptor *descriptor) {
    if (!has_memory(descriptor))
        return (struct names){&descriptor->port.name, 1};
    if (descriptor->memory.type == DARWIN_MACH_MSG_OOL_PORTS_DESCRIPTOR)
        return (struct names){descriptor->memory.address, descriptor->memory.count};
    return (struct names){};
}

// Sender and receiver share an address space, so the receiver's copy can be made at once.
static darwin_kern_return_t take_memory(memory_descriptor *memory) {
    uintptr_t source = (uintptr_t)memory->address, copy;
    if (vm_duplicate(source, memory_size(memory), &copy))
        return DARWIN_MACH_SEND_INVALID_MEMORY;
    if (memory->deallocate)
        darwin_vm_deallocate(MACH_TASK_NAME, source, memory_size(memory));
    memory->address = (void *)copy;
    memory->deallocate = true;
    return DARWIN_KERN_SUCCESS;
}

static darwin_kern_return_t take_rights(union descriptor *descriptor) {
    darwin_kern_return_t error = DARWIN_KERN_SUCCESS;
    struct names names = names_in(descriptor);
    for (size_t i = 0; i < names.count; i++) {
        struct right right;
        if (right_take(names.start[i], descriptor->port.disposition, &right))
            error = DARWIN_MACH_SEND_INVALID_RIGHT;
        names.start[i] = right.name;
    }
    descriptor->port.disposition = right_type(descriptor->port.disposition);
    return error;
}

static darwin_kern_return_t check_descriptor(union descriptor *descriptor, const char *end) {
    if ((char *)descriptor + sizeof(port_descriptor) > end ||
        (char *)next_descriptor(descriptor) > end)
        return DARWIN_MACH_SEND_MSG_TOO_SMALL;
    return descriptor->port.type > DARWIN_MACH_MSG_OOL_VOLATILE_DESCRIPTOR
               ? DARWIN_MACH_SEND_INVALID_TYPE
               : DARWIN_KERN_SUCCESS;
}

static bool is_complex(const message_header *header) {
    return header->msgh_bits & DARWIN_MACH_MSGH_BITS_COMPLEX;
}

darwin_kern_return_t body_take(message_header *header) {
    if (!is_complex(header))
        return DARWIN_KERN_SUCCESS;
    if (header->msgh_size < sizeof *header + sizeof(uint32_t)) {
        header->msgh_bits &= ~DARWIN_MACH_MSGH_BITS_COMPLEX;
        return DARWIN_MACH_SEND_MSG_TOO_SMALL;
    }
    uint32_t *taken = descriptor_count(header), count = *taken;
    union descriptor *descriptor = first_descriptor(header);
    for (*taken = 0; *taken < count; descriptor = next_descriptor(descriptor)) {
        darwin_kern_return_t error =
            check_descriptor(descriptor, (char *)header + header->msgh_size);
        if (!error && has_memory(descriptor))
            error = take_memory(&descriptor->memory);
        if (error)
            return error;
        ++*taken;
        if ((error = take_rights(descriptor)))
            return error;
    }
    return DARWIN_KERN_SUCCESS;
}

static void for_each_descriptor(message_header *header, void (*action)(union descriptor *)) {
    union descriptor *descriptor = first_descriptor(header);
    for (uint32_t left = is_complex(header) ? *descriptor_count(header) : 0; left; left--) {
        action(descriptor);
        descriptor = next_descriptor(descriptor);
    }
}

static void give(union descriptor *descriptor) {
    struct names names = names_in(descriptor);
    for (size_t i = 0; i < names.count; i++)
        names.start[i] = right_give((struct right){names.start[i], descriptor->port.disposition});
}

void body_give(message_header *header) { for_each_descriptor(header, give); }

static void free_memory(const union descriptor *descriptor) {
    if (has_memory(descriptor) && descriptor->memory.deallocate)
        darwin_vm_deallocate(MACH_TASK_NAME, (uintptr_t)descriptor->memory.address,
                             memory_size(&descriptor->memory));
}

static void destroy(union descriptor *descriptor) {
    struct names names = names_in(descriptor);
    for (size_t i = 0; i < names.count; i++)
        right_destroy((struct right){names.start[i], descriptor->port.disposition});
    free_memory(descriptor);
}

void body_destroy(message_header *header) { for_each_descriptor(header, destroy); }

// As if the right had been sent, and then thrown away.
static void discard_right(darwin_mach_port_t name, unsigned disposition) {
    struct right right;
    if (!right_take(name, disposition, &right))
        right_destroy(right);
}

static void discard(union descriptor *descriptor) {
    struct names names = names_in(descriptor);
    for (size_t i = 0; i < names.count; i++)
        discard_right(names.start[i], descriptor->port.disposition);
    free_memory(descriptor);
}

// For a message in the program's hands. The local port carries no right of its own.
void darwin_mach_msg_destroy(message_header *header) {
    kernel_lock();
    discard_right(header->msgh_remote_port, remote_disposition(header));
    for_each_descriptor(header, discard);
    kernel_unlock();
}
