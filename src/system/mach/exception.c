// Raising an exception: the faulting thread sends the message from our signal handler, and waits
// there for the reply.
#include "system/mach/exception.h"

#include "system/mach/kernel.h"
#include "system/mach/thread.h"
#include "system/memory/mapping.h"

#include <string.h>

struct exception {
    struct exception *next;
    darwin_mach_port_t thread;
    struct darwin_mcontext *registers;
    enum mach_exception type;
    int64_t codes[2];
};

// Those that wait for their handlers.
static struct exception **pending() {
    static struct exception *first;
    static unsigned epoch;
    if (epoch != kernel_epoch())
        first = nullptr;
    epoch = kernel_epoch();
    return &first;
}

struct darwin_mcontext *registers_at_exception(darwin_mach_port_t thread) {
    for (struct exception *exception = *pending(); exception; exception = exception->next)
        if (exception->thread == thread)
            return exception->registers;
    return nullptr;
}

// Room for the longest request or reply, and its trailer.
union exception_message {
    message_header header;
    struct darwin_mig_reply_error_t reply;
    uint32_t words[MAX_STATE_WORDS + 32];
};

// MIG packs each argument straight after the one before.
static void append(union exception_message *message, const void *value, size_t size) {
    memcpy((char *)message + message->header.msgh_size, value, size);
    message->header.msgh_size += size;
}

#define APPEND(message, ...) append(message, &(__VA_ARGS__), sizeof(__VA_ARGS__))

static void append_port(union exception_message *message, darwin_mach_port_t name) {
    APPEND(message, (struct darwin_mach_msg_port_descriptor_t){
                        name, .disposition = DARWIN_MACH_MSG_TYPE_COPY_SEND});
}

static bool build_request(union exception_message *message, const struct exception *exception,
                          const struct exception_action *action, darwin_mach_port_t reply_port) {
    unsigned behavior = basic_behavior(action->behavior);
    bool is_wide = action->behavior & DARWIN_MACH_EXCEPTION_CODES;
    message->header = (message_header){
        header_bits(DARWIN_MACH_MSG_TYPE_COPY_SEND, DARWIN_MACH_MSG_TYPE_MAKE_SEND_ONCE),
        sizeof(message_header), action->port, reply_port,
        .msgh_id = (is_wide ? FIRST_WIDE_EXCEPTION_ID : FIRST_NARROW_EXCEPTION_ID) + behavior - 1};
    if (behavior != DARWIN_EXCEPTION_STATE) {
        message->header.msgh_bits |= DARWIN_MACH_MSGH_BITS_COMPLEX;
        APPEND(message, (uint32_t){2});
        append_port(message, exception->thread);
        append_port(message, MACH_TASK_NAME);
    }
    APPEND(message, darwin_NDR_record);
    APPEND(message, (uint32_t[]){exception->type, 2});
    for (int i = 0; i < 2; i++)
        append(message, &exception->codes[i], is_wide ? sizeof(int64_t) : sizeof(int32_t));
    if (behavior == DARWIN_EXCEPTION_DEFAULT)
        return true;

    struct exception_state state = {action->flavor, MAX_STATE_WORDS};
    if (state_from_registers(exception->registers, state.flavor, state.words, &state.count))
        return false;
    append(message, &state, exception_state_size(&state));
    return true;
}

// A handler that only destroys the reply right sends a notification, which is too short.
static bool accept_reply(const union exception_message *message, struct exception *exception,
                         const struct exception_action *action) {
    size_t size = message->header.msgh_size;
    if (size < sizeof message->reply || message->reply.RetCode != DARWIN_KERN_SUCCESS)
        return false;
    if (basic_behavior(action->behavior) == DARWIN_EXCEPTION_DEFAULT)
        return true;
    const struct exception_state *state = (const void *)(&message->reply + 1);
    return size >= sizeof message->reply + exception_state_size(state) &&
           !state_to_registers(exception->registers, state->flavor, state->words, state->count);
}

static bool offer_to(darwin_mach_port_t owner, struct exception *exception) {
    struct exception_action action = exception_action_of(owner, exception->type);
    if (!is_valid_name(action.port))
        return false;
    darwin_mach_port_t reply_port = darwin_mach_reply_port();
    union exception_message message;
    bool handled = build_request(&message, exception, &action, reply_port) &&
                   !darwin_mach_msg(&message.header, DARWIN_MACH_SEND_MSG | DARWIN_MACH_RCV_MSG,
                                    message.header.msgh_size, sizeof message, reply_port, 0, 0) &&
                   accept_reply(&message, exception, &action);
    darwin_mach_port_destroy(MACH_TASK_NAME, reply_port);
    darwin_mach_port_deallocate(MACH_TASK_NAME, action.port);
    return handled;
}

static enum mach_exception type_of(int signal) {
    return signal == DARWIN_SIGILL    ? EXC_BAD_INSTRUCTION
           : signal == DARWIN_SIGFPE  ? EXC_ARITHMETIC
           : signal == DARWIN_SIGTRAP ? EXC_BREAKPOINT
                                      : EXC_BAD_ACCESS;
}

static void fill_codes(const struct darwin_siginfo_t *fault, struct exception *exception) {
    if (exception->type == EXC_BAD_ACCESS) {
        uintptr_t address = (uintptr_t)fault->si_addr_;
        bool is_mapped = fault->si_signo == DARWIN_SIGBUS ||
                         darwin_msync((void *)darwin_page_floor(address), 1, DARWIN_MS_ASYNC) == 0;
        exception->codes[0] =
            is_mapped ? DARWIN_KERN_PROTECTION_FAILURE : DARWIN_KERN_INVALID_ADDRESS;
        exception->codes[1] = address;
    }
    arch_exception_codes(exception->type, exception->registers, exception->codes);
}

static void add_pending(struct exception *exception) {
    kernel_lock();
    exception->next = *pending();
    *pending() = exception;
    kernel_unlock();
}

static void remove_pending(struct exception *exception) {
    kernel_lock();
    struct exception **link = pending();
    while (*link != exception)
        link = &(*link)->next;
    *link = exception->next;
    kernel_unlock();
}

bool exception_raise(const struct darwin_siginfo_t *fault, struct darwin_mcontext *registers) {
    struct exception exception = {.type = type_of(fault->si_signo),
                                  .thread = darwin_mach_thread_self(),
                                  .registers = registers};
    fill_codes(fault, &exception);
    add_pending(&exception);
    bool handled = offer_to(exception.thread, &exception) || offer_to(MACH_TASK_NAME, &exception);
    remove_pending(&exception);
    return handled;
}
