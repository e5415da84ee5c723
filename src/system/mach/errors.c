// mach_error_string: the words that Darwin prints for each result.
#include "system/mach/abi.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Each list is its messages in order, each ending in NUL.
static const char kernel_messages[] =
    "(os/kern) successful\0(os/kern) invalid address\0(os/kern) protection failure\0"
    "(os/kern) no space available\0(os/kern) invalid argument\0(os/kern) failure\0"
    "(os/kern) resource shortage\0(os/kern) not receiver\0(os/kern) no access\0"
    "(os/kern) memory failure\0(os/kern) memory error\0(os/kern) already in set\0"
    "(os/kern) not in set\0(os/kern) name exists\0(os/kern) aborted\0(os/kern) invalid name\0"
    "(os/kern) invalid task\0(os/kern) invalid right\0(os/kern) invalid value\0"
    "(os/kern) urefs overflow\0(os/kern) invalid capability\0(os/kern) right exists\0"
    "(os/kern) invalid host\0(os/kern) memory present\0(os/kern) memory data moved\0"
    "(os/kern) memory restart copy\0(os/kern) invalid processor set\0(os/kern) policy limit\0"
    "(os/kern) invalid policy\0(os/kern) invalid object\0(os/kern) already waiting\0"
    "(os/kern) default set\0(os/kern) exception protected\0(os/kern) invalid ledger\0"
    "(os/kern) invalid memory control\0(os/kern) invalid security\0(os/kern) not depressed\0"
    "(os/kern) object terminated\0(os/kern) lock set destroyed\0(os/kern) lock unstable\0"
    "(os/kern) lock owned by another\0(os/kern) lock owned by self\0"
    "(os/kern) semaphore destroyed\0(os/kern) RPC terminated\0(os/kern) terminate orphan\0"
    "(os/kern) let orphan continue\0(os/kern) service not supported\0(os/kern) remote node down\0"
    "(os/kern) thread not waiting\0(os/kern) operation timed out\0(os/kern) code signing error\0"
    "(os/kern) policy is static\0(os/kern) insufficient input buffer size\0"
    "(os/kern) denied by security policy\0(os/kern) missing kernel collection\0"
    "(os/kern) invalid kernel collection\0(os/kern) result not found\0";

static const char send_messages[] =
    "(ipc/send) no error\0(ipc/send) send in progress\0(ipc/send) invalid data\0"
    "(ipc/send) invalid destination port\0(ipc/send) timed out\0(ipc/send) invalid voucher\0"
    "(ipc/send) unused error\0(ipc/send) interrupted\0(ipc/send) msg too small\0"
    "(ipc/send) invalid reply port\0(ipc/send) invalid port right\0"
    "(ipc/send) invalid notify port\0(ipc/send) invalid memory\0(ipc/send) no msg buffer\0"
    "(ipc/send) msg too large\0(ipc/send) invalid msg-type\0(ipc/send) invalid msg-header\0"
    "(ipc/send) invalid msg-trailer\0";

static const char receive_messages[] =
    "(ipc/rcv) no error\0(ipc/rcv) receive in progress\0(ipc/rcv) invalid name\0"
    "(ipc/rcv) timed out\0(ipc/rcv) msg too large\0(ipc/rcv) interrupted\0"
    "(ipc/rcv) port changed\0(ipc/rcv) invalid notify port\0(ipc/rcv) invalid data\0"
    "(ipc/rcv) port died\0(ipc/rcv) port in set\0(ipc/rcv) header error\0(ipc/rcv) body error\0";

static const char mig_messages[] =
    "(ipc/mig) client type check failure\0(ipc/mig) wrong reply message ID\0"
    "(ipc/mig) server error\0(ipc/mig) bad request message ID\0"
    "(ipc/mig) server type check failure\0(ipc/mig) no reply should be sent\0"
    "(ipc/mig) server raised exception\0(ipc/mig) array not large enough\0"
    "(ipc/mig) server died\0(ipc/mig) unknown trailer format\0";

struct subsystem {
    const char *name, *messages;
    unsigned position;
};

static struct subsystem subsystem_of(darwin_kern_return_t result) {
    enum { SEND = 0x10000000, RECEIVE = 0x10004000, CODE_MASK = 0x3fff, FIRST_MIG = -300 };
    unsigned code = result & CODE_MASK;
    switch (result & ~CODE_MASK) {
    case 0:
        return (struct subsystem){"(os/kern)", kernel_messages, code};
    case SEND:
        return (struct subsystem){"(ipc/send)", send_messages, code};
    case RECEIVE:
        return (struct subsystem){"(ipc/rcv)", receive_messages, code};
    case ~CODE_MASK:
        return (struct subsystem){"(ipc/mig)", mig_messages, FIRST_MIG - result};
    default:
        return (struct subsystem){"(?/?)", ""};
    }
}

const char *darwin_mach_error_type(darwin_kern_return_t result) {
    return subsystem_of(result).name;
}

const char *darwin_mach_error_string(darwin_kern_return_t result) {
    struct subsystem subsystem = subsystem_of(result);
    const char *message = subsystem.messages;
    for (; *message && subsystem.position; subsystem.position--)
        message += strlen(message) + 1;
    return *message ? message : "unknown error code";
}

void darwin_mach_error(const char *prefix, darwin_kern_return_t result) {
    dprintf(STDERR_FILENO, "%s %s\n", prefix, darwin_mach_error_string(result));
}
