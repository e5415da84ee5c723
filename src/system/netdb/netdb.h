// What the lookups share.
#pragma once

#include "system/netdb/abi.h"

#include <netdb.h>

// One for the whole process, where the host has one for each thread.
extern int darwin_h_errno;

// Comes before each of the host's lookups, so that it uses only what is built into it.
void netdb_prepare(void);

// Each thread has a result of its own for each database, which lasts until its next lookup there.
enum database { HOSTS, NETWORKS, PROTOCOLS, SERVICES, RPC_PROGRAMS, DATABASE_COUNT };

struct lookup_result {
    union {
        struct hostent host;
        struct netent network;
        struct protoent protocol;
        struct servent service;
        struct rpcent program;
    };
    char strings[1 << 16];
};

// Calls netdb_prepare.
struct lookup_result *netdb_result(enum database database);

// The arguments that the host's reentrant lookups end with.
#define INTO(result, member, found) \
    &(result)->member, (result)->strings, sizeof(result)->strings, &(found)

int darwin_getaddrinfo(const char *node, const char *service, const struct darwin_addrinfo *hints,
                       struct darwin_addrinfo **first);
void darwin_freeaddrinfo(struct darwin_addrinfo *first);
