// Socket addresses. Where Linux's start with a 16-bit family, Darwin's have a length and a family.
#pragma once

#include "system/core/errors.h"
#include "system/sockets/abi.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

// Each gives -1 for a family that the other system lacks.
int family_to_host(int darwin);
int family_to_darwin(int host);

struct host_address {
    socklen_t length;
    union {
        struct sockaddr any;
        struct sockaddr_in inet;
        struct sockaddr_in6 inet6;
        struct sockaddr_un local;
        struct sockaddr_storage storage;
    };
};

// Ready for the host to fill in.
#define EMPTY_HOST_ADDRESS {.length = sizeof(struct sockaddr_storage)}

// False with a Darwin errno.
bool address_to_host(const void *darwin, socklen_t length, struct host_address *host);

// For an address inside a structure, whose length follows from its family.
bool inet_address_to_host(const void *darwin, struct host_address *host);

// Writes at most `room` bytes, and returns the whole length.
socklen_t address_to_darwin(const struct sockaddr *host, socklen_t length, void *darwin,
                            socklen_t room);

// As darwin_result. Linux's one number for "not supported" is EOPNOTSUPP when it is about a socket.
static inline long socket_result(long host) {
    if (host == -1 && errno == EOPNOTSUPP)
        return darwin_fail(DARWIN_EOPNOTSUPP);
    return darwin_result(host);
}
