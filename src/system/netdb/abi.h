// netdb.h's types and constants. Its hostent, servent, protoent, netent and rpcent are the host's,
// as are the values of h_errno.
// sdk: netdb.h
#pragma once

#include <stdint.h>

struct darwin_addrinfo {
    int ai_flags, ai_family, ai_socktype, ai_protocol;
    uint32_t ai_addrlen;
    char *ai_canonname;
    void *ai_addr;
    struct darwin_addrinfo *ai_next;
};

enum {
    DARWIN_EAI_ADDRFAMILY = 1,
    DARWIN_EAI_AGAIN,
    DARWIN_EAI_BADFLAGS,
    DARWIN_EAI_FAIL,
    DARWIN_EAI_FAMILY,
    DARWIN_EAI_MEMORY,
    DARWIN_EAI_NODATA,
    DARWIN_EAI_NONAME,
    DARWIN_EAI_SERVICE,
    DARWIN_EAI_SOCKTYPE,
    DARWIN_EAI_SYSTEM,
    DARWIN_EAI_BADHINTS,
    DARWIN_EAI_PROTOCOL,
    DARWIN_EAI_OVERFLOW,
    DARWIN_EAI_MAX,
};

enum {
    DARWIN_AI_PASSIVE = 0x1,
    DARWIN_AI_CANONNAME = 0x2,
    DARWIN_AI_NUMERICHOST = 0x4,
    DARWIN_AI_ALL = 0x100,
    DARWIN_AI_V4MAPPED_CFG = 0x200,
    DARWIN_AI_ADDRCONFIG = 0x400,
    DARWIN_AI_V4MAPPED = 0x800,
    DARWIN_AI_NUMERICSERV = 0x1000,
    DARWIN_AI_DEFAULT = 0x600,
    DARWIN_AI_UNUSABLE = 0x10000000,
};

enum {
    DARWIN_NI_NOFQDN = 0x1,
    DARWIN_NI_NUMERICHOST = 0x2,
    DARWIN_NI_NAMEREQD = 0x4,
    DARWIN_NI_NUMERICSERV = 0x8,
    DARWIN_NI_DGRAM = 0x10,
    DARWIN_NI_WITHSCOPEID = 0x20,
    DARWIN_NI_NUMERICSCOPE = 0x100,
};
