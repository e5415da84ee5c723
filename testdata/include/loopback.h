// Sockets on the loopback interface, for the test programs.
#pragma once

#include "check.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>

// Bound to a free port, which is left in *address.
static inline int bound_socket(int type, struct sockaddr_in *address) {
    int descriptor = socket(AF_INET, type, 0);
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    CHECK_EQUAL(bind(descriptor, (struct sockaddr *)address, sizeof *address), 0);
    CHECK_EQUAL(getsockname(descriptor, (struct sockaddr *)address, &(socklen_t){sizeof *address}),
                0);
    return descriptor;
}

static inline int listening_socket(struct sockaddr_in *address) {
    int descriptor = bound_socket(SOCK_STREAM, address);
    CHECK_EQUAL(listen(descriptor, 8), 0);
    return descriptor;
}

static inline int connected_socket(int type, const struct sockaddr_in *address) {
    int descriptor = socket(AF_INET, type, 0);
    CHECK_EQUAL(connect(descriptor, (const struct sockaddr *)address, sizeof *address), 0);
    return descriptor;
}

static inline void tcp_pair(int ends[2]) {
    struct sockaddr_in address;
    int listener = listening_socket(&address);
    ends[0] = connected_socket(SOCK_STREAM, &address);
    ends[1] = accept(listener, nullptr, nullptr);
    CHECK(ends[1] >= 0);
}
