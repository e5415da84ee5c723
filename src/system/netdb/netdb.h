// What the lookups share.
#pragma once

#include "system/netdb/abi.h"

#include <netdb.h>

// One for the whole process, where the host has one for each thread.
extern int darwin_h_errno;

// Comes before each of the host's lookups, so that it uses only what is built into it.
void netdb_prepare();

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

// Calls netdb_prepare. From malloc, or null.
struct lookup_result *netdb_new_result();

// As on Darwin, each thread has a result of its own for each function.
enum database { HOSTS, NETWORKS, PROTOCOLS, SERVICES, RPC_PROGRAMS, DATABASE_COUNT };
enum lookup { BY_NAME, BY_NUMBER, NEXT, LOOKUP_COUNT };

// Takes over `result`, and passes on `found`, which is null or the entry in it. The function's
// previous result is freed only now, since the arguments may have lain in it.
void *netdb_keep(enum database database, enum lookup lookup, struct lookup_result *result,
                 void *found);

// The arguments that the host's reentrant lookups end with.
#define INTO(result, member, found) \
    &(result)->member, (result)->strings, sizeof(result)->strings, &(found)

int darwin_getaddrinfo(const char *node, const char *service, const struct darwin_addrinfo *hints,
                       struct darwin_addrinfo **first);
void darwin_freeaddrinfo(struct darwin_addrinfo *first);
