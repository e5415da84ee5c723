// kqueue's and poll's types and constants.
// sdk: sys/event.h poll.h sys/select.h
#pragma once

#include <stdint.h>

enum {
    DARWIN_EVFILT_READ = -1,
    DARWIN_EVFILT_WRITE = -2,
    DARWIN_EVFILT_VNODE = -4,
    DARWIN_EVFILT_PROC = -5,
    DARWIN_EVFILT_SIGNAL = -6,
    DARWIN_EVFILT_TIMER = -7,
    DARWIN_EVFILT_MACHPORT = -8,
    DARWIN_EVFILT_USER = -10,
    DARWIN_EVFILT_EXCEPT = -15,
    DARWIN_EVFILT_SYSCOUNT = 18,
};

enum {
    DARWIN_EV_ADD = 0x1,
    DARWIN_EV_DELETE = 0x2,
    DARWIN_EV_ENABLE = 0x4,
    DARWIN_EV_DISABLE = 0x8,
    DARWIN_EV_ONESHOT = 0x10,
    DARWIN_EV_CLEAR = 0x20,
    DARWIN_EV_RECEIPT = 0x40,
    DARWIN_EV_DISPATCH = 0x80,
    DARWIN_EV_UDATA_SPECIFIC = 0x100,
    DARWIN_EV_ERROR = 0x4000,
    DARWIN_EV_EOF = 0x8000,
    DARWIN_EV_SYSFLAGS = 0xf000,
};

enum { DARWIN_KEVENT_FLAG_IMMEDIATE = 0x1, DARWIN_KEVENT_FLAG_ERROR_EVENTS = 0x2 };

enum { DARWIN_NOTE_LOWAT = 0x1, DARWIN_NOTE_OOB = 0x2 };

enum {
    DARWIN_NOTE_DELETE = 0x1,
    DARWIN_NOTE_WRITE = 0x2,
    DARWIN_NOTE_EXTEND = 0x4,
    DARWIN_NOTE_ATTRIB = 0x8,
    DARWIN_NOTE_LINK = 0x10,
    DARWIN_NOTE_RENAME = 0x20,
    DARWIN_NOTE_REVOKE = 0x40,
};

enum {
    DARWIN_NOTE_SECONDS = 0x1,
    DARWIN_NOTE_USECONDS = 0x2,
    DARWIN_NOTE_NSECONDS = 0x4,
    DARWIN_NOTE_ABSOLUTE = 0x8,
    DARWIN_NOTE_MACH_CONTINUOUS_TIME = 0x80,
    DARWIN_NOTE_MACHTIME = 0x100,
};

constexpr uint32_t DARWIN_NOTE_TRIGGER = 0x01000000;
constexpr uint32_t DARWIN_NOTE_FFAND = 0x40000000;
constexpr uint32_t DARWIN_NOTE_FFOR = 0x80000000;
constexpr uint32_t DARWIN_NOTE_FFCOPY = 0xc0000000;
constexpr uint32_t DARWIN_NOTE_FFCTRLMASK = 0xc0000000;
constexpr uint32_t DARWIN_NOTE_FFLAGSMASK = 0x00ffffff;

constexpr uint32_t DARWIN_NOTE_EXIT = 0x80000000;
constexpr uint32_t DARWIN_NOTE_EXITSTATUS = 0x04000000;
constexpr uint32_t DARWIN_NOTE_EXIT_DETAIL = 0x02000000;

#pragma pack(push, 4)
struct darwin_kevent {
    uintptr_t ident;
    int16_t filter;
    uint16_t flags;
    uint32_t fflags;
    intptr_t data;
    void *udata;
};
#pragma pack(pop)

struct darwin_kevent64_s {
    uint64_t ident;
    int16_t filter;
    uint16_t flags;
    uint32_t fflags;
    int64_t data;
    uint64_t udata;
    uint64_t ext[2];
};

enum {
    DARWIN_POLLIN = 0x1,
    DARWIN_POLLPRI = 0x2,
    DARWIN_POLLOUT = 0x4,
    DARWIN_POLLHUP = 0x10,
    DARWIN_POLLNVAL = 0x20,
    DARWIN_POLLRDNORM = 0x40,
    DARWIN_POLLRDBAND = 0x80,
    DARWIN_POLLWRBAND = 0x100,
    DARWIN_POLLEXTEND = 0x200,
    DARWIN_POLLATTRIB = 0x400,
    DARWIN_POLLNLINK = 0x800,
    DARWIN_POLLWRITE = 0x1000,
};

struct darwin_pollfd {
    int fd;
    short events, revents;
};

enum { DARWIN_FD_SETSIZE = 1024 };
