// Mach's ports, rights and messages.
// sdk: mach/mach.h mach/notify.h
#pragma once

#include "system/mach/abi.h"

enum {
    DARWIN_MACH_PORT_RIGHT_SEND = 0,
    DARWIN_MACH_PORT_RIGHT_RECEIVE = 1,
    DARWIN_MACH_PORT_RIGHT_SEND_ONCE = 2,
    DARWIN_MACH_PORT_RIGHT_PORT_SET = 3,
    DARWIN_MACH_PORT_RIGHT_DEAD_NAME = 4,
    DARWIN_MACH_PORT_RIGHT_NUMBER = 6,
    DARWIN_MACH_PORT_TYPE_SEND = 0x10000, // and so on, a bit for each right
};

// How a right gets into a message. Once it is there, it is described by one of the first three.
enum {
    DARWIN_MACH_MSG_TYPE_MOVE_RECEIVE = 16,
    DARWIN_MACH_MSG_TYPE_MOVE_SEND = 17,
    DARWIN_MACH_MSG_TYPE_MOVE_SEND_ONCE = 18,
    DARWIN_MACH_MSG_TYPE_COPY_SEND = 19,
    DARWIN_MACH_MSG_TYPE_MAKE_SEND = 20,
    DARWIN_MACH_MSG_TYPE_MAKE_SEND_ONCE = 21,
};

enum { DARWIN_MACH_PORT_QLIMIT_DEFAULT = 5, DARWIN_MACH_PORT_QLIMIT_MAX = 1024 };

enum {
    DARWIN_MACH_PORT_LIMITS_INFO = 1,
    DARWIN_MACH_PORT_RECEIVE_STATUS = 2,
    DARWIN_MACH_PORT_TEMPOWNER = 4,
    DARWIN_MACH_PORT_DENAP_RECEIVER = 6,
};

struct darwin_mach_port_status {
    uint32_t mps_pset, mps_seqno, mps_mscount, mps_qlimit, mps_msgcount, mps_sorights;
    int32_t mps_srights, mps_pdrequest, mps_nsrequest;
    uint32_t mps_flags;
};

enum {
    DARWIN_MPO_CONTEXT_AS_GUARD = 0x01,
    DARWIN_MPO_QLIMIT = 0x02,
    DARWIN_MPO_INSERT_SEND_RIGHT = 0x10,
    DARWIN_MPO_SERVICE_PORT = 0x400,
    DARWIN_MPO_CONNECTION_PORT = 0x800,
};

struct darwin_mach_port_options {
    uint32_t flags, mpl;
    uint64_t reserved[2];
};

enum {
    DARWIN_MACH_NOTIFY_PORT_DELETED = 0101,
    DARWIN_MACH_NOTIFY_NO_SENDERS = 0106,
    DARWIN_MACH_NOTIFY_SEND_ONCE = 0107,
    DARWIN_MACH_NOTIFY_DEAD_NAME = 0110,
};

enum {
    DARWIN_MACH_SEND_MSG = 0x1,
    DARWIN_MACH_RCV_MSG = 0x2,
    DARWIN_MACH_RCV_LARGE = 0x4,
    DARWIN_MACH_RCV_LARGE_IDENTITY = 0x8,
    DARWIN_MACH_SEND_TIMEOUT = 0x10,
    DARWIN_MACH_SEND_INTERRUPT = 0x40,
    DARWIN_MACH_RCV_TIMEOUT = 0x100,
    DARWIN_MACH_RCV_INTERRUPT = 0x400,
    DARWIN_MACH_RCV_TRAILER_MASK = 0xf000000,
};

enum {
    DARWIN_MACH_SEND_TIMED_OUT = 0x10000004,
    DARWIN_MACH_SEND_INTERRUPTED = 0x10000007,
    DARWIN_MACH_SEND_MSG_TOO_SMALL = 0x10000008,
    DARWIN_MACH_SEND_INVALID_REPLY = 0x10000009,
    DARWIN_MACH_SEND_INVALID_RIGHT = 0x1000000a,
    DARWIN_MACH_SEND_INVALID_MEMORY = 0x1000000c,
    DARWIN_MACH_SEND_NO_BUFFER = 0x1000000d,
    DARWIN_MACH_SEND_INVALID_TYPE = 0x1000000f,
    DARWIN_MACH_SEND_INVALID_HEADER = 0x10000010,
    DARWIN_MACH_RCV_INVALID_NAME = 0x10004002,
    DARWIN_MACH_RCV_TIMED_OUT = 0x10004003,
    DARWIN_MACH_RCV_TOO_LARGE = 0x10004004,
    DARWIN_MACH_RCV_INTERRUPTED = 0x10004005,
    DARWIN_MACH_RCV_PORT_CHANGED = 0x10004006,
};

enum { DARWIN_MIG_BAD_ID = -303, DARWIN_MIG_BAD_ARGUMENTS = -304, DARWIN_MIG_NO_REPLY = -305 };

constexpr uint32_t DARWIN_MACH_MSGH_BITS_COMPLEX = 0x80000000;
enum { DARWIN_MACH_MSGH_BITS_REMOTE_MASK = 0x1f };

enum {
    DARWIN_MACH_MSG_PORT_DESCRIPTOR = 0,
    DARWIN_MACH_MSG_OOL_DESCRIPTOR = 1,
    DARWIN_MACH_MSG_OOL_PORTS_DESCRIPTOR = 2,
    DARWIN_MACH_MSG_OOL_VOLATILE_DESCRIPTOR = 3,
};

#pragma pack(push, 4)

struct darwin_mach_msg_header_t {
    uint32_t msgh_bits, msgh_size;
    darwin_mach_port_t msgh_remote_port, msgh_local_port, msgh_voucher_port;
    int32_t msgh_id;
};

// A complex message has a count after its header, and then that many of these two.
struct darwin_mach_msg_port_descriptor_t {
    darwin_mach_port_t name;
    uint32_t pad1;
    unsigned pad2 : 16, disposition : 8, type : 8;
};

struct darwin_mach_msg_ool_ports_descriptor_t {
    void *address;
    unsigned deallocate : 8, copy : 8, disposition : 8, type : 8;
    uint32_t count; // of bytes, if it is for plain memory
};

struct darwin_mach_msg_mac_trailer_t {
    uint32_t msgh_trailer_type, msgh_trailer_size, msgh_seqno;
    uint32_t msgh_sender[2], msgh_audit[8];
    uint64_t msgh_context;
    uint32_t msgh_ad, msgh_labels;
};

#pragma pack(pop)

struct darwin_NDR_record_t {
    uint8_t mig_vers, if_vers, reserved1, mig_encoding, int_rep, char_rep, float_rep, reserved2;
};

struct darwin_mig_reply_error_t {
    struct darwin_mach_msg_header_t Head;
    struct darwin_NDR_record_t NDR;
    darwin_kern_return_t RetCode;
};
